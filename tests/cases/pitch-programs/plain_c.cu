// flags: --select pitch
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRY(call) do { cudaError_t e = call; if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)
#define AT(m, r, c) (m).cells[(r) * (m).ld + (c)]

typedef double real;
typedef struct {
    real *cells;
    size_t ld;
    int rows, cols;
} Matrix;

static int make_device(Matrix *m, int rows, int cols)
{
    size_t bytes;
    if (cudaMallocPitch((void **)&m->cells, &bytes, cols * sizeof(real), rows) != cudaSuccess)
        return -1;
    m->ld = bytes / sizeof(real);
    m->rows = rows;
    m->cols = cols;
    return 0;
}

static Matrix make_host(int rows, int cols)
{
    Matrix m = {(real *)calloc(rows * cols, sizeof(real)), (size_t)cols, rows, cols};
    if (!m.cells)
        exit(1);
    return m;
}

static void transfer(Matrix to, Matrix from)
{
    TRY(cudaMemcpy2D(to.cells, to.ld * sizeof(real), from.cells, from.ld * sizeof(real), from.cols * sizeof(real), from.rows, cudaMemcpyDefault));
}

__global__ void multiply(Matrix c, Matrix a, Matrix b)
{
    __shared__ real left[16][16], right[16][16];
    int row = blockIdx.y * 16 + threadIdx.y, col = blockIdx.x * 16 + threadIdx.x;
    real sum = 0;
    for (int k = 0; k < a.cols; k += 16) {
        left[threadIdx.y][threadIdx.x] = row < a.rows && k + threadIdx.x < a.cols ? AT(a, row, k + threadIdx.x) : 0;
        right[threadIdx.y][threadIdx.x] = k + threadIdx.y < b.rows && col < b.cols ? AT(b, k + threadIdx.y, col) : 0;
        __syncthreads();
        for (int i = 0; i < 16; i++)
            sum += left[threadIdx.y][i] * right[i][threadIdx.x];
        __syncthreads();
    }
    if (row < c.rows && col < c.cols)
        AT(c, row, col) = sum;
}

__global__ void trace(real *sum, Matrix m)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < m.rows && i < m.cols)
        sum[i] = m.cells[i * m.cols + i]; // expect: pitch-ignored
}

__global__ void smooth(real *next, const real *now, int ld, int rows, int cols)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x + 1, y = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (x >= cols - 1 || y >= rows - 1)
        return;
    int i = y * ld + x;
    next[i] = (now[i - 1] + now[i + 1] + now[i - ld] + now[i + ld]) / 4;
}

int main(int argc, char **argv)
{
    int m = 300, k = 200, n = 100;
    for (int i = 1; i + 1 < argc; i += 2) {
        if (!strcmp(argv[i], "-m"))
            m = atoi(argv[i + 1]);
        else if (!strcmp(argv[i], "-k"))
            sscanf(argv[i + 1], "%d", &k);
        else
            n = atoi(argv[i + 1]);
    }
    Matrix a = make_host(m, k), b = make_host(k, n), c = make_host(m, n), da, db, dc, dd;
    if (make_device(&da, m, k) || make_device(&db, k, n) || make_device(&dc, m, n) || make_device(&dd, m, n))
        return 1;
    transfer(da, a);
    transfer(db, b);
    dim3 block(16, 16), grid((n + 15) / 16, (m + 15) / 16);
    multiply<<<grid, block>>>(dc, da, db);
    for (int step = 0; step < 500; step++) {
        smooth<<<grid, block>>>(dd.cells, dc.cells, dc.ld, m, n);
        real *old = dc.cells;
        dc.cells = dd.cells;
        dd.cells = old;
    }
    real *sum;
    TRY(cudaMalloc(&sum, m * sizeof(real)));
    trace<<<(m + 255) / 256, 256>>>(sum, da);
    transfer(c, dc);
    TRY(cudaMemcpy2D(a.cells, a.ld * sizeof(real), da.cells, da.ld, k * sizeof(real), m, cudaMemcpyDeviceToHost)); // expect: pitch-units
    TRY(cudaMemcpy2D(b.cells, db.ld * sizeof(real), db.cells, db.ld * sizeof(real), n * sizeof(real), k, cudaMemcpyDeviceToHost)); // expect: pitch-wrong-buffer
    for (int r = 0; r < k; r++)
        TRY(cudaMemcpy(&AT(b, r, 0), &AT(db, r, 0), n * sizeof(real), cudaMemcpyDeviceToHost)); // expect: pitch-row-loop
    return 0;
}
