#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define RATE 0.3

__global__ void in_a_loop(float *v, int steps)
{
    float x = v[INDEX];
    for (int i = 0; i < steps; i++)
        x = 0.3 * x + 0.7 / (1.1 + x * x); // expect: kernel-double-math "'0.3' is a double, so 'in_a_loop'"
    v[INDEX] = x;
}

__device__ float falloff(float r) { return exp(-2.0 * r); } // expect: kernel-double-math "'falloff'"

__global__ void in_a_helper(float *v, const float *neighbours, const int *counts)
{
    for (int i = 0; i < counts[INDEX]; i++)
        v[INDEX] += falloff(neighbours[i]);
}

__global__ void compound(float *v)
{
    for (int i = 0; i < 100; i++)
        v[INDEX] /= RATE; // expect: kernel-double-math
}

__global__ void once_for_each_element(float *v, int n)
{
    for (int i = INDEX; i < n; i += blockDim.x * gridDim.x)
        v[i] = 1.0 / (1.0 + v[i]); // pedantic: kernel-double-math
}

__global__ void floats(float *v)
{
    for (int i = 0; i < 100; i++)
        v[INDEX] = 0.3f * v[INDEX] + 1 / (1 + expf(v[INDEX]));
}

__global__ void doubles(double *v, const float *w)
{
    for (int i = 0; i < 100; i++)
        v[INDEX] = 0.3 * v[INDEX] + 0.7 / (1.1 + w[i]);
}

__global__ void precision_is_meant(float *v, double scale)
{
    double sum = 0;
    for (int i = 0; i < 100; i++) {
        v[i] = 0.3 * v[i] / scale + 0.1;
        v[i] = 1.0 / (1.0 + (double)v[i]);
        sum += 0.7 / (1.1 + v[i]);
    }
    v[INDEX] = sum;
}

__global__ void done_by_the_compiler(float *v)
{
    for (int i = 0; i < 100; i++) {
        v[INDEX] = 1.0 / v[INDEX];
        v[INDEX] *= 0.5;
        v[INDEX] += (float)(2.0 / 3.0 * 3.14);
        v[INDEX] = v[INDEX] > 0.0f ? v[INDEX] : 0.1;
    }
}

template <class T> __global__ void only_for_doubles(T *v)
{
    for (int i = 0; i < 100; i++)
        v[INDEX] = 0.3 * v[INDEX] + 0.7 / (1.1 + v[INDEX]);
}

void run(double *v, float *host)
{
    only_for_doubles<<<4, 256>>>(v);
    for (int i = 0; i < 100; i++)
        host[i] = 0.3 * host[i] + 0.7 / (1.1 + host[i]);
}
