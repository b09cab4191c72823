// Where a wait goes, and how it is laid out. layout.fixed.cu is what --fix makes of this file.
#include <cstdio>
extern "C" double omp_get_wtime();
static double now() { return omp_get_wtime(); }
__global__ void blur(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }

#define START double a = now(); blur<<<8, 256>>>(p)
#define CHECK(call) do { int status = (call); if (status) return; } while (0)
#define SAME(x) x
#define STOP(t) t = now(); puts("stopped")
#define TICK { double tick = now();
#define TOCK printf("%f", now() - tick); }
#define TIME(work) do { double s = now(); work; printf("%f", now() - s); } while (0)

void tabs(float *p)
{
	START;
	cudaDeviceSynchronize();
	double b = now();
	printf("%f", b - a);
}

void unbraced(float *p, int c)
{
    START;
    if (c) { // why
        cudaDeviceSynchronize();
        printf("%f", now() - a); // what
    }
    else
        puts("no");
}

void one_line(float *p, int c)
{
    START;
    if (c) { cudaDeviceSynchronize(); printf("%f", now() - a); } else puts("no");
}

void else_if(float *p, int c)
{
  START;
  if (c) {
    puts("a");
  } else {
    cudaDeviceSynchronize();
    if (printf("%f", now() - a)) {
      puts("b");
    } else
      puts("c");
  }
}

void case_label(float *p, int c)
{
    START;
    switch (c) {
    case 1: cudaDeviceSynchronize(); printf("%f", now() - a); break;
    }
}

void for_initialiser(float *p, int i)
{
    START;
    cudaDeviceSynchronize();
#pragma unroll
    for (double b = now(); i < 3; i++)
        printf("%f", b - a);
}

void second_variable(float *p)
{
    START;
    cudaDeviceSynchronize();
    double scale = 1000, b = now();
    printf("%f", (b - a) * scale);
}

void checked(float *p, int c)
{
    START;
    if (c) {
        cudaDeviceSynchronize();
        CHECK(printf("%f", now() - a));
    }
}

void macro_argument(float *p)
{
    START;
    cudaDeviceSynchronize();
    SAME(printf("%f", now() - a));
}

void first_in_macro(float *p, double b)
{
    START;
    cudaDeviceSynchronize();
    STOP(b);
    printf("%f", b - a);
}

void braces_from_macros(float *p)
{
    TICK
    blur<<<8, 256>>>(p);
    cudaDeviceSynchronize();
    TOCK
}

void suppressed_for_another_tool(float *p)
{
    START;
    cudaDeviceSynchronize();
    // NOLINTNEXTLINE(cert-err33-c)
    (void)printf("%f", now() - a);
}

void one_wait_for_two_findings(float *p, float *host)
{
    START;
    cudaDeviceSynchronize();
    printf("%f", now() - a);
    double c = now();
    cudaMemcpy(host, p, 1024, cudaMemcpyDeviceToHost);
    printf("%f", now() - c);
}

void lambda(float *p)
{
    [&] { START; cudaDeviceSynchronize(); printf("%f", now() - a); }();
}

__global__ void greet() { printf("hello\n"); }

int main()
{
    greet<<<1, 1>>>();
    cudaDeviceSynchronize();
}

// What follows has no certain place for the wait.

void loop_step(float *p)
{
    START;
    for (int i = 0; i < 3; printf("%f", now() - a)) // unfixed
        i++;
}

void after_other_work(float *p)
{
    START;
    double printed = puts("a"), b = now(); // unfixed
    printf("%f", b - a + printed);
}

void macro_longer_than_the_branch(float *p, int c, double b)
{
    START;
    if (c) STOP(b); // unfixed
    printf("%f", b - a);
}

void all_in_a_macro(float *p)
{
    TIME((blur<<<8, 256>>>(p))); // unfixed
}

void directive_in_the_branch(float *p, int c)
{
    START;
    if (c)
#ifndef QUIET
        printf("%f", now() - a); // unfixed
#else
        ;
#endif
}

struct Guard {
    double start = now();
    ~Guard() { printf("%f", now() - start); }
};

void destructor(float *p)
{
    Guard guard; // unfixed
    blur<<<8, 256>>>(p);
}

static int launch(float *p) { blur<<<8, 256>>>(p); return 0; }

struct Measurement {
    double a;
    int launched;
    double b;
    Measurement(float *p) : a(now()), launched(launch(p)), b(now()) // unfixed
    {
        printf("%f", b - a);
    }
};

void initialiser(float *p) { Measurement measurement(p); }
