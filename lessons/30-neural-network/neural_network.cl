// TODO: Write the kernels. Your main gets the path of this file as argv[3]. (about 50 lines)

// END
