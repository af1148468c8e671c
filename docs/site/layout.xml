<doxygenlayout version="1.0">
  <!-- Of Doxygen's lists, the book links only to that of the headers. -->
  <navindex>
    <tab type="mainpage" visible="yes" title=""/>
    <tab type="files" visible="yes" title="">
      <tab type="filelist" visible="yes" title="The helper library"
           intro="The headers of common/. A few are for your code. The others are the grading harness, with which each lesson makes inputs and judges an answer. None of them wraps what a lesson teaches."/>
    </tab>
  </navindex>
</doxygenlayout>
