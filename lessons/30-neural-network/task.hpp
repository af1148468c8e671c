// The task: write a whole program that trains a neural network. It is called as
//
//   neural_network INPUT OUTPUT           in CUDA
//   neural_network INPUT OUTPUT KERNELS   in OpenCL, where KERNELS is the path of neural_network.cl
//
// The network has three layers: from 2 inputs to `hidden` neurons, to `hidden` more, to 1 output.
// A neuron adds up its weights times its inputs, and its bias. The first two layers then apply tanh.
// The last neuron's sum z gives the prediction p = 1 / (1 + exp(-z)). The loss is the mean over all
// points of -log(p) where the label is 1, and of -log(1 - p) where it is 0.
//
// A list of parameters goes layer by layer, and neuron by neuron: its weights, and then its bias.
// INPUT is a text file of numbers. hidden, points and queries are at least 1.
//
//   hidden points queries steps rate
//   the parameters to start from
//   "x y label" for each point
//   "x y" for each query
//
// Each step subtracts `rate` times the gradient of the loss from the parameters. OUTPUT gets these
// numbers, with at least 6 significant digits:
//
//   the loss before the first step
//   the gradient before the first step, in the order of the parameters
//   the parameters after the last step
//   the loss after the last step
//   p for each query, after the last step
//
// Then main returns 0. The check calls main several times, so do not call exit when all is well.
#pragma once

// Your program needs nothing from this file, or from the workbook.
