// TODO: Write the kernels. Your main gets the path of this file as argv[3]. (about 50 lines)
// A matrix has a row for each point. A neuron has inputs + 1 parameters.

// END
