// Loops whose length takes some working out.
#include <cstdio>
#include <cstdlib>

__global__ void split(const unsigned char *packet, int bytes, int *starts)
{
    for (int at = 0; at < bytes; at += packet[at] + 1)
        *starts++ = at;
}

__global__ void merge(const int *a, const int *b, int n, int *both)
{
    for (int i = 0, j = 0; i < n && j < n;)
        *both++ = a[i] < b[j] ? a[i++] : b[j++];
}

__global__ void gallop(const int *v, int n, int *end)
{
    int at = 0;
    for (int leap = 1; at < n && v[at]; leap *= 2)
        at += leap;
    *end = at;
}

void steps_from_the_data(unsigned char *packet, int *v, int *out, int n)
{
    split<<<1, 1>>>(packet, n, out); // expect: kernel-single-thread "loops over the data"
    merge<<<1, 1>>>(v, v, n, out);   // expect: kernel-single-thread
    split<<<1, 1>>>(packet, 64, out);
    merge<<<1, 1>>>(v, v, 16, out);
    gallop<<<1, 1>>>(v, n, out);
}

__global__ void sort(int *v, int n)
{
    for (int pass = 1; pass < n; pass++)
        for (int i = 0; i < n - pass; i++)
            if (v[i] > v[i + 1]) {
                int larger = v[i];
                v[i] = v[i + 1];
                v[i + 1] = larger;
            }
}

void many_passes(int *v)
{
    sort<<<1, 1>>>(v, 500); // expect: kernel-single-thread
    sort<<<1, 1>>>(v, 40);
}

__global__ void checksum(const int *v, int n)
{
    int total = 0;
    for (int i = 0; i < n; i++)
        total += v[i];
    printf("%d\n", total);
}

void prints_the_result(int *v, int n)
{
    checksum<<<1, 1>>>(v, n); // expect: kernel-single-thread
}

void one_value_for_each_thread_of_a_block(int *v, const char *option)
{
    int threads = atoi(option);
    checksum<<<1, threads>>>(v, 0);
    checksum<<<1, 1>>>(v, threads);
}

__global__ void idle(long *out, long rounds)
{
    long total = 0;
    for (int i = 0; i < rounds; i++)
        total += i % 3;
    *out = total;
}

void only_takes_time(long *out, long *host)
{
    idle<<<1, 1>>>(out, 1000000);
    cudaMemcpy(host, out, sizeof(long), cudaMemcpyDeviceToHost);
}

__global__ void cube(float *v, int side)
{
    for (int i = 0; i < side * side * side; i++)
        v[i] = 0;
}

void up_to_the_checked_limit(float *v, int side, int small_side)
{
    if (side > 12 || small_side > 8)
        return;
    cube<<<1, 1>>>(v, side); // expect: kernel-single-thread
    cube<<<1, 1>>>(v, small_side);
}
