#include <ATen/cuda/CUDAContext.h>
#include <chrono>
#include <torch/extension.h>

static auto now() { return std::chrono::steady_clock::now(); }

long misses_a_product(int n)
{
    auto a = torch::randn({n, n}, torch::device(torch::kCUDA));
    torch::cuda::synchronize();
    auto start = now();
    auto c = torch::matmul(a, a);
    return (now() - start).count(); // expect: timer-misses-work "'torch::matmul'"
}

long checks_the_device(const torch::Tensor &a)
{
    TORCH_CHECK(a.is_cuda(), "not on the GPU");
    auto start = now();
    auto c = a * a;
    return (now() - start).count(); // expect: timer-misses-work "'operator*'"
}

long may_be_on_the_host(const torch::Tensor &a)
{
    auto start = now();
    auto c = a.mm(a); // gap: 'mm' may leave work running
    return (now() - start).count();
}

long is_on_the_host(int n)
{
    auto a = torch::ones({n, n}, torch::kFloat32);
    auto start = now();
    auto c = torch::matmul(a, a);
    return (now() - start).count();
}

long pays_for_the_product(torch::Tensor host)
{
    auto a = host.to(torch::kCUDA);
    auto c = torch::matmul(a, a);
    auto start = now(); // expect: timer-absorbs-work "'torch::matmul'"
    auto back = c.cpu();
    return (now() - start).count();
}

long waits_in_each_way(int n)
{
    auto a = torch::empty({n, n}, torch::TensorOptions().dtype(torch::kFloat32).device(torch::kCUDA, 0));
    auto t0 = now();
    a.sum().item<float>();
    auto t1 = now();
    a.mm(a).to(torch::kCPU);
    auto t2 = now();
    a.mm(a);
    at::cuda::getCurrentCUDAStream().synchronize();
    auto t3 = now();
    a.mm(a);
    cudaStreamSynchronize(0);
    auto t4 = now();
    torch::nonzero(a.mm(a));
    return (t1 - t0).count() + (t2 - t1).count() + (t3 - t2).count() + (t4 - t3).count() + (now() - t4).count();
}
