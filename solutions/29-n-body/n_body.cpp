// TODO: Write the whole host program. task.hpp and README.md describe its input and its output.
// (about 100 lines)
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <vector>

constexpr size_t kGroup = 128;  // GROUP in n_body.cl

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

void simulate(const char* kernels, std::vector<cl_float4>& positions,
              std::vector<cl_float4>& velocities, int steps, float dt) {
    if (positions.empty()) return;
    const cl::Device device = pick_device();
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);
    const cl::Program program = build_program(context, kernels);

    const int n = static_cast<int>(positions.size());
    const size_t bytes = n * sizeof(cl_float4);
    const cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    const cl::Buffer device_positions(context, flags, bytes, positions.data());
    const cl::Buffer device_velocities(context, flags, bytes, velocities.data());

    cl::Kernel accelerate(program, "accelerate");
    cl::Kernel advance(program, "advance");
    for (cl::Kernel* kernel : {&accelerate, &advance}) {
        kernel->setArg(0, device_positions);
        kernel->setArg(1, device_velocities);
        kernel->setArg(2, n);
        kernel->setArg(3, dt);
    }
    const cl::NDRange all((n + kGroup - 1) / kGroup * kGroup);
    for (int step = 0; step < steps; ++step) {
        queue.enqueueNDRangeKernel(accelerate, cl::NullRange, all, cl::NDRange(kGroup));
        queue.enqueueNDRangeKernel(advance, cl::NullRange, all, cl::NDRange(kGroup));
    }

    queue.enqueueReadBuffer(device_positions, CL_FALSE, 0, bytes, positions.data());
    queue.enqueueReadBuffer(device_velocities, CL_TRUE, 0, bytes,
                            velocities.data());  // waits for both
}

int main(int argc, char** argv) try {
    if (argc != 4) throw std::runtime_error("usage: n_body INPUT OUTPUT KERNELS");
    std::ifstream input(argv[1]);
    size_t n = 0;
    int steps = 0;
    float dt = 0;
    input >> n >> steps >> dt;
    std::vector<cl_float4> positions(n), velocities(n);
    for (size_t i = 0; i < n; ++i) {
        cl_float4 &p = positions[i], &v = velocities[i];
        input >> p.s[0] >> p.s[1] >> p.s[2] >> v.s[0] >> v.s[1] >> v.s[2] >> p.s[3];
    }
    if (!input) throw std::runtime_error("the input file cannot be read");

    simulate(argv[3], positions, velocities, steps, dt);

    std::ofstream output(argv[2]);
    output.precision(9);
    for (size_t i = 0; i < n; ++i) {
        const cl_float4 &p = positions[i], &v = velocities[i];
        output << p.s[0] << ' ' << p.s[1] << ' ' << p.s[2] << ' ' << v.s[0] << ' ' << v.s[1] << ' '
               << v.s[2] << '\n';
    }
    if (!output.flush()) throw std::runtime_error("the output file cannot be written");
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
