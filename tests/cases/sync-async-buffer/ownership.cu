// A buffer lives on when its owner is moved from or lets go of it.
#include <memory>
#include <utility>
#include <vector>

struct Batch {
    std::vector<float> values;
};

struct Uploader {
    std::vector<float> kept;
    std::unique_ptr<float[]> owned;
    std::vector<Batch> batches;

    void keeps_a_vector(float *device, size_t n, cudaStream_t stream)
    {
        std::vector<float> values(n);
        cudaMemcpyAsync(device, values.data(), n * sizeof(float), cudaMemcpyHostToDevice, stream);
        kept = std::move(values);
    }

    void keeps_a_pointer(float *device, size_t n, cudaStream_t stream)
    {
        std::unique_ptr<float[]> values(new float[n]);
        cudaMemcpyAsync(device, values.get(), n * sizeof(float), cudaMemcpyHostToDevice, stream);
        owned = std::move(values);
    }

    void keeps_a_record(float *device, size_t n, cudaStream_t stream)
    {
        Batch batch{std::vector<float>(n)};
        cudaMemcpyAsync(device, batch.values.data(), n * sizeof(float), cudaMemcpyHostToDevice, stream);
        batches.push_back(std::move(batch));
    }

    void keeps_only_a_copy(float *device, size_t n, cudaStream_t stream)
    {
        std::vector<float> values(n);
        float *from = values.data();
        cudaMemcpyAsync(device, from, n, cudaMemcpyHostToDevice, stream); // pedantic: sync-async-buffer "scope"
        kept = values;
    }
};

Batch returns_it_in_a_record(float *device, size_t n, cudaStream_t stream)
{
    std::vector<float> values(n);
    cudaMemcpyAsync(device, values.data(), n * sizeof(float), cudaMemcpyHostToDevice, stream);
    return Batch{std::move(values)};
}

float *releases_it(float *device, size_t n, cudaStream_t stream)
{
    std::unique_ptr<float[]> values(new float[n]);
    cudaMemcpyAsync(device, values.get(), n * sizeof(float), cudaMemcpyHostToDevice, stream);
    return values.release();
}

float reads_it_through_the_new_owner(const float *device, size_t n, cudaStream_t stream)
{
    std::vector<float> values(n);
    cudaMemcpyAsync(values.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost, stream);
    std::vector<float> results = std::move(values);
    return results[0]; // pedantic: sync-async-buffer "reads"
}
