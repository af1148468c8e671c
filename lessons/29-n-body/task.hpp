// The task: write a whole program that moves bodies under each other's gravity. It is called as
//
//   n_body INPUT OUTPUT           in CUDA
//   n_body INPUT OUTPUT KERNELS   in OpenCL, where KERNELS is the path of n_body.cl
//
// INPUT is a text file. Its first line is "n steps dt". Then come n lines of "x y z vx vy vz mass".
// n or steps may be 0. In each step, with d = (position of j) - (position of i):
//
//   acceleration of i  = the sum over all j of  mass[j] * d / (d.d + 0.01)^1.5
//   velocity of i     += dt * acceleration of i
//   position of i     += dt * (the new velocity of i)
//
// OUTPUT gets n lines of "x y z vx vy vz", with at least 6 significant digits. Then main returns 0.
// The check calls main several times, so return from it, and do not call exit when all is well.
#pragma once

// Your program needs nothing from this file, or from the workbook.
