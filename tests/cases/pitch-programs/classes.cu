// flags: --select pitch
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

inline void check(cudaError_t status)
{
    if (status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

struct Size {
    int width, height;
    size_t area() const { return size_t(width) * height; }
};

template <class T> struct View {
    T *base;
    size_t step;
    Size size;
    __host__ __device__ T *row(int y) const { return reinterpret_cast<T *>(reinterpret_cast<char *>(base) + y * step); }
    __device__ T &operator()(int x, int y) const { return row(y)[x]; }
    View crop(int x, int y, Size part) const { return {row(y) + x, step, part}; }
};

template <class T> class HostImage {
public:
    explicit HostImage(Size size) : size_(size), pixels_(size.area()) {}
    T *data() { return pixels_.data(); }
    size_t stride() const { return size_.width; }
    size_t step() const { return stride() * sizeof(T); }

private:
    Size size_;
    std::vector<T> pixels_;
};

template <class T> class DeviceImage {
public:
    DeviceImage() = default;
    explicit DeviceImage(Size size) { create(size); }
    DeviceImage(DeviceImage &&other) noexcept { swap(other); }
    ~DeviceImage() { cudaFree(data_); }
    void create(Size size)
    {
        if (data_)
            cudaFree(data_);
        void *memory = nullptr;
        check(cudaMallocPitch(&memory, &pitch_, size.width * sizeof(T), size.height));
        data_ = static_cast<T *>(memory);
        size_ = size;
    }
    void swap(DeviceImage &other)
    {
        std::swap(data_, other.data_);
        std::swap(pitch_, other.pitch_);
        std::swap(size_, other.size_);
    }
    size_t rowBytes() const { return size_.width * sizeof(T); }
    View<T> view() const { return {data_, pitch_, size_}; }
    void upload(HostImage<T> &host)
    {
        check(cudaMemcpy2D(data_, pitch_, host.data(), host.step(), rowBytes(), size_.height, cudaMemcpyHostToDevice));
    }
    void download(HostImage<T> &host)
    {
        check(cudaMemcpy2D(host.data(), host.stride(), data_, pitch_, rowBytes(), size_.height, cudaMemcpyDeviceToHost)); // expect: pitch-units
    }
    void copyFrom(const DeviceImage &other)
    {
        check(cudaMemcpy2D(data_, pitch_, other.data_, pitch_, rowBytes(), size_.height, cudaMemcpyDeviceToDevice)); // expect: pitch-wrong-buffer
    }
    void clear() { check(cudaMemset(data_, 0, size_.area() * sizeof(T))); } // expect: pitch-ignored

private:
    T *data_ = nullptr;
    size_t pitch_ = 0;
    Size size_{0, 0};
};

template <class A, class B> __global__ void convert(View<A> to, View<B> from)
{
    for (int y = blockIdx.y * blockDim.y + threadIdx.y; y < to.size.height; y += gridDim.y * blockDim.y)
        for (int x = blockIdx.x * blockDim.x + threadIdx.x; x < to.size.width; x += gridDim.x * blockDim.x)
            to(x, y) = from(x, y);
}

__global__ void shade(View<float> to)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < to.size.width && y < to.size.height)
        to(x, y) = 1; // expect: pitch-wrong-buffer
}

int main(int argc, char **argv)
{
    Size size{argc > 1 ? std::stoi(argv[1]) : 1000, argc > 2 ? std::stoi(argv[2]) : 700};
    HostImage<float> host(size);
    auto image = std::make_unique<DeviceImage<float>>(size);
    DeviceImage<float> twin(size), padded({size.width + 64, size.height});
    DeviceImage<unsigned char> grey;
    grey.create(size);
    image->upload(host);
    dim3 grid(8, 8), block(16, 16);
    for (int i = 0; i < 100; i++) {
        convert<<<grid, block>>>(twin.view(), image->view());
        convert<<<grid, block>>>(grey.view(), twin.view());
    }
    convert<<<grid, block>>>(padded.view().crop(32, 0, size), twin.view());
    View<float> borrowed{twin.view().base, grey.view().step, size};
    shade<<<grid, block>>>(borrowed);
    twin.copyFrom(*image);
    twin.copyFrom(padded);
    twin.clear();
    twin.download(host);
}
