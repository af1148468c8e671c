// TODO: Write the whole program. task.hpp and README.md describe its input and its output.
// (about 180 lines)
#include <cuda_runtime.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <vector>

constexpr int kBlock = 64;
constexpr int kLayers = 3;

// ---- The kernels. A matrix has a row for each point. A neuron has inputs + 1 parameters. ----

__device__ int thread_index() { return blockIdx.x * kBlock + threadIdx.x; }

// A thread for each point and neuron.
__global__ void forward(int count, const float* in, const float* parameters, float* out, int inputs,
                        int neurons, int is_hidden) {
    const int at = thread_index();
    if (at >= count) return;
    const int point = at / neurons;
    const int first = at % neurons * (inputs + 1);
    float sum = parameters[first + inputs];
    for (int i = 0; i < inputs; ++i) sum += parameters[first + i] * in[point * inputs + i];
    out[at] = is_hidden != 0 ? tanhf(sum) : 1 / (1 + expf(-sum));
}

// A thread for each point. A neuron's error says how fast the loss grows with that neuron's sum.
__global__ void find_errors(int count, const float* predictions, const float* labels, float* errors,
                            float* losses) {
    const int point = thread_index();
    if (point >= count) return;
    const float p = predictions[point];
    errors[point] = (p - labels[point]) / count;
    losses[point] = -logf(labels[point] != 0 ? p : 1 - p);
}

// A thread for each point and input. It passes a layer's errors back to the layer before it.
__global__ void backward(int count, const float* errors, const float* parameters, const float* in,
                         float* earlier_errors, int inputs, int neurons) {
    const int at = thread_index();
    if (at >= count) return;
    const int point = at / inputs;
    float sum = 0;
    for (int j = 0; j < neurons; ++j) {
        sum += errors[point * neurons + j] * parameters[j * (inputs + 1) + at % inputs];
    }
    earlier_errors[at] = sum * (1 - in[at] * in[at]);  // the slope of tanh
}

// A thread for each parameter. A bias is like a weight whose input is always 1.
__global__ void find_gradient(int count, const float* errors, const float* in, float* gradient,
                              int inputs, int neurons, int points) {
    const int at = thread_index();
    if (at >= count) return;
    const int neuron = at / (inputs + 1);
    const int i = at % (inputs + 1);
    float sum = 0;
    for (int point = 0; point < points; ++point) {
        sum += errors[point * neurons + neuron] * (i < inputs ? in[point * inputs + i] : 1);
    }
    gradient[at] = sum;
}

// A thread for each parameter.
__global__ void descend(int count, float* parameters, const float* gradient, float rate) {
    const int at = thread_index();
    if (at < count) parameters[at] -= rate * gradient[at];
}

// ---- The device ----

using Floats = std::vector<float>;

void check(cudaError_t error) {
    if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

// Owns all the arrays on the device, and frees them at the end.
class Device {
public:
    using Array = float*;

    ~Device() {
        for (float* array : arrays_) cudaFree(array);
    }

    Array allocate(int count) {
        check(cudaMalloc(&arrays_.emplace_back(), count * sizeof(float)));
        return arrays_.back();
    }

    Array upload(const Floats& values) {
        const Array array = allocate(static_cast<int>(values.size()));
        check(cudaMemcpy(array, values.data(), values.size() * sizeof(float),
                         cudaMemcpyHostToDevice));
        return array;
    }

    Floats download(Array array, int count) {
        Floats values(count);
        check(cudaMemcpy(values.data(), array, count * sizeof(float), cudaMemcpyDeviceToHost));
        return values;
    }

    // Starts at least `count` threads. Each kernel takes the count as its first argument.
    template <typename Kernel, typename... Arguments>
    void launch(Kernel kernel, int count, Arguments... arguments) {
        kernel<<<(count + kBlock - 1) / kBlock, kBlock>>>(count, arguments...);
        check(cudaGetLastError());
    }

private:
    std::vector<float*> arrays_;
};

// ---- The network ----

using Array = Device::Array;

struct Layer {
    int inputs, neurons;
    Array parameters = {}, gradient = {};
    Array out = {}, errors = {};  // for each point and neuron

    int size() const { return neurons * (inputs + 1); }
};
using Network = std::vector<Layer>;

struct Points {
    int count;
    Array places, labels, losses;
};

void run_forward(Device& device, const Network& network, Array in, int count) {
    for (int i = 0; i < kLayers; ++i) {
        const Layer& layer = network[i];
        device.launch(forward, count * layer.neurons, in, layer.parameters, layer.out, layer.inputs,
                      layer.neurons, static_cast<int>(i + 1 < kLayers));
        in = layer.out;
    }
}

// Leaves each point's loss and each layer's gradient on the device.
void evaluate(Device& device, const Network& network, const Points& points) {
    run_forward(device, network, points.places, points.count);
    device.launch(find_errors, points.count, network.back().out, points.labels,
                  network.back().errors, points.losses);
    for (int i = kLayers - 1; i >= 0; --i) {
        const Layer& layer = network[i];
        const Array in = i == 0 ? points.places : network[i - 1].out;
        device.launch(find_gradient, layer.size(), layer.errors, in, layer.gradient, layer.inputs,
                      layer.neurons, points.count);
        if (i == 0) break;
        device.launch(backward, points.count * layer.inputs, layer.errors, layer.parameters, in,
                      network[i - 1].errors, layer.inputs, layer.neurons);
    }
}

float mean_loss(Device& device, const Points& points) {
    const Floats losses = device.download(points.losses, points.count);
    return static_cast<float>(std::accumulate(losses.begin(), losses.end(), 0.0) / points.count);
}

// ---- The files ----

Floats read(std::istream& input, int count) {
    Floats values(count);
    for (float& value : values) input >> value;
    return values;
}

void write(std::ostream& output, const Floats& values) {
    for (const float value : values) output << value << ' ';
    output << '\n';
}

Points read_points(Device& device, std::istream& input, int count) {
    Floats places(size_t{2} * count), labels(count);
    for (size_t i = 0; i < labels.size(); ++i)
        input >> places[2 * i] >> places[2 * i + 1] >> labels[i];
    return {count, device.upload(places), device.upload(labels), device.allocate(count)};
}

void train(Device& device, std::istream& input, std::ostream& output) {
    int hidden = 0, count = 0, queries = 0, steps = 0;
    float rate = 0;
    input >> hidden >> count >> queries >> steps >> rate;
    Network network = {{2, hidden}, {hidden, hidden}, {hidden, 1}};
    for (Layer& layer : network) {
        layer.parameters = device.upload(read(input, layer.size()));
        layer.gradient = device.allocate(layer.size());
        layer.out = device.allocate(std::max(count, queries) * layer.neurons);
        layer.errors = device.allocate(count * layer.neurons);
    }
    const Points points = read_points(device, input, count);
    const Array query_places = device.upload(read(input, 2 * queries));

    evaluate(device, network, points);
    write(output, {mean_loss(device, points)});
    for (const Layer& layer : network) write(output, device.download(layer.gradient, layer.size()));

    for (int step = 0; step < steps; ++step) {
        for (const Layer& layer : network) {
            device.launch(descend, layer.size(), layer.parameters, layer.gradient, rate);
        }
        evaluate(device, network, points);
    }

    for (const Layer& layer : network)
        write(output, device.download(layer.parameters, layer.size()));
    write(output, {mean_loss(device, points)});
    run_forward(device, network, query_places, queries);
    write(output, device.download(network.back().out, queries));
}

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: neural_network INPUT OUTPUT");
    std::ifstream input(argv[1]);
    std::ofstream output(argv[2]);
    input.exceptions(std::ios::failbit);
    output.exceptions(std::ios::failbit | std::ios::badbit);
    output.precision(9);
    Device device;
    train(device, input, output);
    output.close();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
// STARTS AS
// int main() {}
// END
