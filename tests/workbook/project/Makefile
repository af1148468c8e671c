# Someone else's project, which knows nothing of the workbook. It links with the host compiler.
NVCCFLAGS = -O3 -gencode arch=compute_80,code=sm_80 -arch sm_80 -rdc=true --use_fast_math -MD -MP \
	-Xcompiler -fPIC,-Wall -Werror all-warnings

app: main.o count.o scale.o factor.o linked.o
	$(CXX) $^ -L/no/toolkit/lib64 -lcudart -o $@
linked.o: scale.o factor.o
	nvcc -dlink $^ -o $@
%.o: %.cu
	nvcc $(NVCCFLAGS) -x cu -dc $< -o $@
-include *.d
