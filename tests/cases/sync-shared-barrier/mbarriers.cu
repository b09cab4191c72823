// An mbarrier is shared memory that one thread initialises.
__device__ unsigned address_of(unsigned long long *barrier)
{
    return (unsigned)__cvta_generic_to_shared(barrier);
}

__device__ void initialise(unsigned long long *barrier, unsigned count)
{
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(address_of(barrier)), "r"(count));
}

__device__ void arrive(unsigned long long *barrier)
{
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(address_of(barrier)));
}

__global__ void arrives_early()
{
    __shared__ unsigned long long barrier;
    if (threadIdx.x == 0)
        initialise(&barrier, 128);
    asm volatile("fence.mbarrier_init.release.cluster;");
    arrive(&barrier); // expect: sync-shared-barrier "may not have initialised yet"
}

__global__ void waits_for_initialisation()
{
    __shared__ unsigned long long barrier;
    if (threadIdx.x == 0)
        initialise(&barrier, 128);
    __syncthreads();
    arrive(&barrier);
}

__global__ void each_warp_has_its_own()
{
    __shared__ unsigned long long barriers[4];
    if (threadIdx.x % 32 == 0)
        initialise(&barriers[threadIdx.x / 32], 32);
    __syncwarp();
    arrive(&barriers[threadIdx.x / 32]);
}

__global__ void users_meet_by_name()
{
    __shared__ unsigned long long barrier;
    if (threadIdx.x == 0)
        initialise(&barrier, 64);
    if (threadIdx.x < 64) {
        asm volatile("bar.sync 1, 64;");
        arrive(&barrier);
    }
}

__global__ void reads_tensor_address_early(unsigned *out)
{
    __shared__ unsigned address;
    if (threadIdx.x < 32)
        asm volatile("tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%0], 32;" ::"r"(
            (unsigned)__cvta_generic_to_shared(&address)));
    asm volatile("tcgen05.fence::after_thread_sync;");
    out[threadIdx.x] = address; // expect: sync-shared-barrier
}

void launch(unsigned *out)
{
    arrives_early<<<1, 128>>>();
    waits_for_initialisation<<<1, 128>>>();
    each_warp_has_its_own<<<1, 128>>>();
    users_meet_by_name<<<1, 128>>>();
    reads_tensor_address_early<<<1, 128>>>(out);
}
