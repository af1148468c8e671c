// The noun phrases that sentences are given, the notes on other lines, and the report's own lines.
#pragma once

#include "findings/message.hpp"

namespace findings::say {

// {index} counts within the block, and {id} through the whole launch.
SENTENCE(Thread, {InOpenCl, "work-item {id}"}, "thread {index}");
SENTENCE(ThreadOfBlock, {InOpenCl, "work-item {id}"}, "thread {index} of block {block}");
SENTENCE(Launch, {InOpenCl, "{kernel} (global size {threads}, local size {block_size})"},
         "{kernel}<<<{grid}, {block_size}>>>");
SENTENCE(InLaunch, "in {launch}");
SENTENCE(InBlock, {InOpenCl, "in {launch}, work-group {block}"}, "in {launch}, block {block}");
SENTENCE(LaunchOf, {InOpenCl, "launch of {kernel}"}, "{kernel}");
SENTENCE(TheHost, "the host");
SENTENCE(TheProgram, {InOpenCl, "the host"}, "the program");

SENTENCE(Element, "{array}[{index}]");
SENTENCE(ElementOfRow, "{array}[{row}][{index}]");
SENTENCE(Byte, "byte {offset} of {array}");
SENTENCE(TheAllocation, {InOpenCl, "the buffer"}, "the allocation");
SENTENCE(AnAllocation, {InOpenCl, "a buffer"}, "an allocation");
SENTENCE(NamedAllocation, {InOpenCl, "the buffer {name}"}, "{name}");
SENTENCE(AnArray, "an array");
SENTENCE(Bytes, "{count} bytes");
SENTENCE(Rows, {IfOne, "1 row"}, "{count} rows");
SENTENCE(Elements, {IfOne, "1 element"}, "{count} elements");
SENTENCE(HostPointer, "a host pointer");
SENTENCE(NullPointer, "a null pointer");
SENTENCE(WildPointer, "a pointer to no allocation");

SENTENCE(TheAccess, {IfAtomic, "the atomic"}, {IfWrite, "the write"}, "the read");
SENTENCE(TheOtherWrite, "the other write");
SENTENCE(TheLaunch, "the launch");
SENTENCE(TheReturn, "the return");
SENTENCE(ThePrintf, "the printf");
SENTENCE(TheOtherCall, "the other call");
SENTENCE(TheOtherBarrier, "the other barrier");
SENTENCE(WhereLaneWaits, "where that lane waits");
SENTENCE(CalledFromHere, "called from here");
SENTENCE(AllocatedHere, {InOpenCl, "created here"}, "allocated here");
SENTENCE(BytesAllocatedHere, "{count} bytes are allocated here");
SENTENCE(FreedHere, "freed here");
SENTENCE(QueuedHere, {InOpenCl, "the {work} was queued here"}, "queued here, and not waited for");
SENTENCE(KernelLaunchedHere, "the kernel is launched here");
SENTENCE(CopyStartedHere, "the copy is started here");

SENTENCE(AfterYourFunction, "after your function returns, {finding}; {note}");
SENTENCE(Repeats, "{count} more like it");
SENTENCE(ContextAndRepeats, "{context}; {count} more like it");
SENTENCE(SampledBlocks, {InOpenCl, "{count} of {total} work-groups"}, "{count} of {total} blocks");
SENTENCE(Progress, {InOpenCl, "progress: {kernel}, {count} of {total} work-groups"},
         "progress: {kernel}, {count} of {total} blocks");
SENTENCE(PartialCheck, "partial check: {what}");
SENTENCE(StoppedAfterSkipping,
         "the program stopped, perhaps because --max-blocks left its results unfinished. Use "
         "--sample, which runs every block");
SENTENCE(NotChecked, "not checked: {why}");
SENTENCE(TimeRanOut, "time ran out in {launch}");
SENTENCE(NoAddressSpace, "there is no address space for device memory");
SENTENCE(OutOfMemory, "the simulator has run out of memory");
SENTENCE(TooManyAllocations, "the program has more allocations than the simulator can map");

}  // namespace findings::say
