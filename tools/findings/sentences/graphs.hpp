// Mistakes with stream capture and graphs.
#pragma once

#include "findings/message.hpp"

namespace findings::say {

ADVISED(WaitInCapture, "{call} waits for work while a stream is being captured",
        "Captured work runs when the graph is launched. Move this call after cudaGraphLaunch.");
ADVISED(AllocationInCapture, "{call} is not allowed while a stream is being captured",
        "Allocate memory before cudaStreamBeginCapture, and free it after the last launch of the "
        "graph.");
ADVISED(DefaultStreamInCapture,
        "{call} uses the default stream while another stream is being captured",
        "Give the captured stream to every launch and copy, and use the calls that end in Async.");
ADVISED(CaptureOfDefaultStream, "{call} cannot capture the default stream",
        "Make a stream with cudaStreamCreate, and queue the work there.");
ADVISED(AlreadyCaptured, "{call} is given a stream that is already being captured",
        "End the first capture with cudaStreamEndCapture.");
ADVISED(NotCaptured, "{call} is given a stream in which no capture was begun",
        "End a capture in the same stream that cudaStreamBeginCapture was given.");
ADVISED(
    CapturesMerged, "{call} makes one capture wait for an event of another",
    "Begin the capture in one stream only. Other streams join it when they wait for its events.");
ADVISED(CaptureWaitsForOutside,
        "{call} makes a captured stream wait for an event that was recorded outside the capture",
        "Record the event after cudaStreamBeginCapture, or wait for it before.");
ADVISED(CaptureNotJoined, "{call} ends a capture, but its stream has not waited for all the others",
        "Record an event in each other stream, and make the first stream wait for it with "
        "cudaStreamWaitEvent.");
ADVISED(CapturedEvent, "{call} is given an event that was last recorded during a capture",
        "Such an event only orders work inside the graph. Record an event before or after "
        "cudaGraphLaunch instead.");
SENTENCE(CaptureBeginsHere, "the capture begins here");

}  // namespace findings::say
