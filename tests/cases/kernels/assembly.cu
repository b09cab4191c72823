// What inline PTX tells about indices and barriers.
#define LANE(id) asm("mov.u32 %0, %%laneid;" : "=r"(id))

__global__ void barrier_in_assembly(float *v)
{
    __shared__ float tile[256];
    tile[threadIdx.x] = v[threadIdx.x];
    asm volatile("bar.sync 0;" ::: "memory");
    v[threadIdx.x] = tile[255 - threadIdx.x];
}

__global__ void named_barrier(float *v)
{
    __shared__ float tile[256];
    tile[threadIdx.x] = v[threadIdx.x];
    asm volatile("bar.sync %0, %1;" : : "r"(1), "r"(256));
    v[threadIdx.x] = tile[255 - threadIdx.x];
}

__global__ void arithmetic_is_no_barrier(float *v)
{
    __shared__ float tile[256];
    float x = v[threadIdx.x];
    tile[threadIdx.x] = x;
    asm("{\n\t"
        ".reg .f32 t;\n\t"
        "ex2.approx.f32 t, %0;\n\t"
        "add.f32 %0, t, t;\n"
        "}"
        : "+f"(x));
    v[threadIdx.x] = x + tile[255 - threadIdx.x]; // expect: sync-shared-barrier
}

__global__ void barrier_for_some(float *v)
{
    if (threadIdx.x < 100)
        asm volatile("bar.sync 0;"); // pedantic: sync-divergent-barrier
    v[threadIdx.x] = 0;
}

__global__ void index_among_several_instructions(float *v, int n)
{
    int row;
    asm("{ .reg .u32 %t; mov.u32 %t, %tid.x; mad.lo.u32 %0, %t, %1, 0; }" : "=r"(row) : "r"(n));
    for (int i = 0; i < n; i++)
        v[row + i] = 0;
}

__global__ void index_in_a_macro(float *v, int n)
{
    int lane;
    LANE(lane);
    for (int i = 0; i < n; i++)
        v[lane * n + i] = 0;
}

__global__ void input_keeps_its_value(float *v, int n)
{
    int bits;
    asm("popc.b32 %0, %1;" : "=r"(bits) : "r"(n));
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop "'n' trips"
        v[i] = bits;
}

void launch(float *v, int n)
{
    barrier_in_assembly<<<1, 256>>>(v);
    named_barrier<<<1, 256>>>(v);
    arithmetic_is_no_barrier<<<1, 256>>>(v);
    barrier_for_some<<<1, 256>>>(v);
    index_among_several_instructions<<<1, 32>>>(v, n);
    index_in_a_macro<<<1, 32>>>(v, n);
    input_keeps_its_value<<<1, 32>>>(v, n);
}
