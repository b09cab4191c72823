// One warp copies and the others wait for the copy. It learns through them that the copy is over.
__device__ unsigned at(const void *p) { return __cvta_generic_to_shared(p); }

__global__ void refills_after_consumers(const float *v, float *w)
{
    __shared__ float tile[128];
    __shared__ unsigned long long full;
    if (threadIdx.x == 0)
        asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(at(&full)));
    __syncthreads();
    if (threadIdx.x >= 128) {
        if (threadIdx.x == 128) {
            asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 512;" ::"r"(at(&full)));
            asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], 512, [%2];"
                         ::"r"(at(tile)), "l"(v), "r"(at(&full)));
        }
        asm volatile("barrier.sync 1, 160;");
        tile[threadIdx.x - 128] = 0;
    } else {
        asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], 0; @!p bra again; }" ::"r"(at(&full)));
        w[threadIdx.x] = tile[threadIdx.x];
        asm volatile("barrier.arrive 1, 160;");
    }
}

void launch(const float *v, float *w)
{
    refills_after_consumers<<<1, 160>>>(v, w);
}
