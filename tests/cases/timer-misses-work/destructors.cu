// A destructor that frees device memory waits, however it comes to run.
#include <cstdio>
#include <ctime>
#include <memory>
#include <vector>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

#define TIMED(...)                        \
    do {                                  \
        clock_t start = clock();          \
        { __VA_ARGS__; }                  \
        printf("%ld\n", clock() - start); \
    } while (0)

struct Resource {
    virtual ~Resource() = default;
};

struct Buffer : Resource {
    float *data;
    Buffer() { cudaMalloc(&data, 1024); }
    ~Buffer() { cudaFree(data); }
    void start() { blur<<<1, 256>>>(data); }
};

struct Holder {
    Buffer buffer;
};

struct Plain {
    int value = 0;
};

void temporary() { TIMED(Buffer().start()); }
void array(float *d) { TIMED(Buffer pair[2]; blur<<<1, 256>>>(d)); }
void member_of_an_element(float *d) { TIMED(std::vector<Holder> holders(2); blur<<<1, 256>>>(d)); }
void through_a_base(float *d) { TIMED(std::unique_ptr<Resource> owner(new Buffer); blur<<<1, 256>>>(d)); }
void reset(float *d, std::unique_ptr<Buffer> &owner) { TIMED(blur<<<1, 256>>>(d); owner.reset()); }
void cleared(float *d, std::vector<Buffer> &buffers) { TIMED(blur<<<1, 256>>>(d); buffers.clear()); }

void nothing_to_free(float *d)
{
    TIMED(std::vector<Plain> plain(2); blur<<<1, 256>>>(d); plain.clear()); // expect: timer-misses-work
}
