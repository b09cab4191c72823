// What a failed check calls does not come back, so the check is a fact from there on.
[[noreturn]] void fail(const char *why);
void complain(const char *why);

__global__ void clear(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}

void stops(float *v, int n)
{
    if (n % 256)
        fail("not a multiple of the block");
    clear<<<n / 256, 256>>>(v, n);
}

void goes_on(float *v, int n)
{
    if (n < 0)
        complain("negative");
    clear<<<n / 256, 256>>>(v, n); // expect: kernel-grid-truncated
}
