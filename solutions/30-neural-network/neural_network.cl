// TODO: Write the kernels. Your main gets the path of this file as argv[3]. (about 50 lines)

// A matrix has a row for each point. A neuron has inputs + 1 parameters.

// A work-item for each point and neuron.
__kernel void forward(int count, __global const float* in, __global const float* parameters,
                      __global float* out, int inputs, int neurons, int is_hidden) {
    const int at = get_global_id(0);
    if (at >= count) return;
    const int point = at / neurons;
    const int first = at % neurons * (inputs + 1);
    float sum = parameters[first + inputs];
    for (int i = 0; i < inputs; ++i) sum += parameters[first + i] * in[point * inputs + i];
    out[at] = is_hidden != 0 ? tanh(sum) : 1 / (1 + exp(-sum));
}

// A work-item for each point. A neuron's error says how fast the loss grows with that neuron's sum.
__kernel void find_errors(int count, __global const float* predictions,
                          __global const float* labels, __global float* errors,
                          __global float* losses) {
    const int point = get_global_id(0);
    if (point >= count) return;
    const float p = predictions[point];
    errors[point] = (p - labels[point]) / count;
    losses[point] = -log(labels[point] != 0 ? p : 1 - p);
}

// A work-item for each point and input. It passes a layer's errors back to the layer before it.
__kernel void backward(int count, __global const float* errors, __global const float* parameters,
                       __global const float* in, __global float* earlier_errors, int inputs,
                       int neurons) {
    const int at = get_global_id(0);
    if (at >= count) return;
    const int point = at / inputs;
    float sum = 0;
    for (int j = 0; j < neurons; ++j) {
        sum += errors[point * neurons + j] * parameters[j * (inputs + 1) + at % inputs];
    }
    earlier_errors[at] = sum * (1 - in[at] * in[at]);  // the slope of tanh
}

// A work-item for each parameter. A bias is like a weight whose input is always 1.
__kernel void find_gradient(int count, __global const float* errors, __global const float* in,
                            __global float* gradient, int inputs, int neurons, int points) {
    const int at = get_global_id(0);
    if (at >= count) return;
    const int neuron = at / (inputs + 1);
    const int i = at % (inputs + 1);
    float sum = 0;
    for (int point = 0; point < points; ++point) {
        sum += errors[point * neurons + neuron] * (i < inputs ? in[point * inputs + i] : 1);
    }
    gradient[at] = sum;
}

// A work-item for each parameter.
__kernel void descend(int count, __global float* parameters, __global const float* gradient,
                      float rate) {
    const int at = get_global_id(0);
    if (at < count) parameters[at] -= rate * gradient[at];
}
// END
