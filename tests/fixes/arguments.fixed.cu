// Which arguments may be replaced. arguments.fixed.cu is what --fix makes of this file.
#define WIDTH 100
#define SUM 60 + 40
#define WIDTH_AND_HEIGHT 100, 50
#define CHECK(call) do { if (call) return; } while (0)
#define UPLOAD(w) cudaMemcpy2D(device, pitch, host, w * sizeof(float), w, 50, cudaMemcpyHostToDevice)
#define UPLOAD_PITCHED cudaMemcpy2D(device, pitch, host, pitch, 400, 50, cudaMemcpyHostToDevice)
#define ALLOCATE float *host = new float[100 * 50]; static float *device; size_t pitch; \
    cudaMallocPitch(&device, &pitch, 100 * sizeof(float), 50)

void in_a_macros_argument()
{
    ALLOCATE;
    CHECK(cudaMemcpy2D(device, pitch, host, 100 * sizeof(float), 100 * sizeof(float), 50, cudaMemcpyHostToDevice));
}

void whole_macro()
{
    ALLOCATE;
    cudaMemcpy2D(device, pitch, host, 100 * sizeof(float), WIDTH * sizeof(float), 50, cudaMemcpyHostToDevice);
}

void macro_that_binds_loosely()
{
    ALLOCATE;
    cudaMemcpy2D(device, pitch, host, 100 * sizeof(float), SUM, 50, cudaMemcpyHostToDevice); // unfixed
}

void part_of_a_macro()
{
    ALLOCATE;
    cudaMemcpy2D(device, pitch, host, 100 * sizeof(float), WIDTH_AND_HEIGHT, cudaMemcpyHostToDevice); // unfixed
}

void argument_used_twice()
{
    ALLOCATE;
    UPLOAD(100); // unfixed
}

void in_a_macros_body()
{
    ALLOCATE;
    UPLOAD_PITCHED; // unfixed
}
