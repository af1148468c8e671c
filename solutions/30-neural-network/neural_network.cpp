// TODO: Write the whole host program. task.hpp and README.md describe its input and its output.
// (about 150 lines)
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <numeric>
#include <stdexcept>
#include <vector>

constexpr size_t kGroup = 64;
constexpr int kLayers = 3;

// ---- The device ----

using Floats = std::vector<float>;

// The first GPU of any platform, or else the first device of any kind.
cl::Device pick_device() {
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    std::vector<cl::Device> all;
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> devices;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        all.insert(all.end(), devices.begin(), devices.end());
    }
    std::stable_partition(all.begin(), all.end(), [](const cl::Device& device) {
        return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    });
    return all.at(0);
}

cl::Program build_program(const cl::Context& context, const char* path) {
    std::ifstream file(path);
    cl::Program program(context, std::string(std::istreambuf_iterator<char>(file), {}));
    try {
        program.build("-cl-std=CL1.2");
    } catch (const cl::BuildError& error) {
        throw std::runtime_error(error.getBuildLog().at(0).second);
    }
    return program;
}

// A buffer frees its memory when its last copy is gone.
class Device {
public:
    using Array = cl::Buffer;

    explicit Device(const char* kernels)
        : context_(pick_device()), queue_(context_), program_(build_program(context_, kernels)) {}

    Array allocate(int count) { return {context_, CL_MEM_READ_WRITE, count * sizeof(float)}; }

    Array upload(Floats values) {
        return {context_, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float),
                values.data()};
    }

    Floats download(const Array& array, int count) {
        Floats values(count);
        queue_.enqueueReadBuffer(array, CL_TRUE, 0, count * sizeof(float), values.data());
        return values;
    }

    // Starts at least `count` work-items. Each kernel takes the count as its first argument.
    template <typename... Arguments>
    void launch(const char* name, int count, const Arguments&... arguments) {
        cl::Kernel kernel(program_, name);
        cl_uint index = 0;
        kernel.setArg(index++, count);
        (kernel.setArg(index++, arguments), ...);
        const cl::NDRange all((count + kGroup - 1) / kGroup * kGroup);
        queue_.enqueueNDRangeKernel(kernel, cl::NullRange, all, cl::NDRange(kGroup));
    }

private:
    cl::Context context_;
    cl::CommandQueue queue_;
    cl::Program program_;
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
        device.launch("forward", count * layer.neurons, in, layer.parameters, layer.out,
                      layer.inputs, layer.neurons, static_cast<int>(i + 1 < kLayers));
        in = layer.out;
    }
}

// Leaves each point's loss and each layer's gradient on the device.
void evaluate(Device& device, const Network& network, const Points& points) {
    run_forward(device, network, points.places, points.count);
    device.launch("find_errors", points.count, network.back().out, points.labels,
                  network.back().errors, points.losses);
    for (int i = kLayers - 1; i >= 0; --i) {
        const Layer& layer = network[i];
        const Array& in = i == 0 ? points.places : network[i - 1].out;
        device.launch("find_gradient", layer.size(), layer.errors, in, layer.gradient, layer.inputs,
                      layer.neurons, points.count);
        if (i == 0) break;
        device.launch("backward", points.count * layer.inputs, layer.errors, layer.parameters, in,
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
            device.launch("descend", layer.size(), layer.parameters, layer.gradient, rate);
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
    if (argc != 4) throw std::runtime_error("usage: neural_network INPUT OUTPUT KERNELS");
    std::ifstream input(argv[1]);
    std::ofstream output(argv[2]);
    input.exceptions(std::ios::failbit);
    output.exceptions(std::ios::failbit | std::ios::badbit);
    output.precision(9);
    Device device(argv[3]);
    train(device, input, output);
    output.close();
    return 0;
} catch (const cl::Error& error) {
    std::cerr << "error: " << error.what() << " gave " << error.err() << '\n';
    return 1;
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
// STARTS AS
// int main() {}
// END
