// Members and globals that one function allocates and another releases.
#include <cstdlib>

struct Staging {
    float *pinned = nullptr;
    float *plain = nullptr;
    void open(int n);
    void close();
};

void Staging::open(int n)
{
    cudaMallocHost(&pinned, n);
    plain = new float[n];
}

void Staging::close()
{
    cudaFree(pinned); // expect: memory-free "cudaFree cannot release 'pinned', which is from cudaMallocHost"
    cudaFreeHost(plain); // expect: memory-free "which is from new"
    pinned = nullptr;
}

static float *table;

void load_table()
{
    cudaMalloc(&table, 128);
}

void drop_table()
{
    cudaDeviceSynchronize();
    free(table); // expect: memory-free "error: free cannot release 'table', which is from cudaMalloc"
}

struct Either {
    float *data;
    bool is_pinned;
    void open();
    void close();
};

void Either::open()
{
    cudaMallocHost(&data, 128);
}

// Another file may allocate it the other way.
void Either::close()
{
    if (is_pinned)
        cudaFreeHost(data);
    else
        cudaFree(data);
}

struct Adopting {
    float *assigned, *listed, *lent;
    void open(float *given);
    void close();
};

void allocate(float **out);

void Adopting::open(float *given)
{
    cudaMallocHost(&assigned, 128);
    cudaMallocHost(&listed, 128);
    cudaMallocHost(&lent, 128);
    assigned = given;
    allocate(&lent);
}

Adopting from_a_list(float *given)
{
    return {nullptr, given, nullptr};
}

void Adopting::close()
{
    cudaFree(assigned);
    cudaFree(listed);
    cudaFree(lent);
}

struct Matrix {
    float *cells;
};

void on_the_host(Matrix *matrix)
{
    cudaMallocHost(&matrix->cells, 128);
}

void another_object_of_a_plain_struct(Matrix *on_the_device)
{
    cudaFree(on_the_device->cells);
}
