// An index with more shared subexpressions than one rewrite goes through.
#define MIX(h) h = (h / 3) ^ (h % 7)
#define MIX_4(h) MIX(h), MIX(h), MIX(h), MIX(h)

__global__ void scatter(char *table, int stride)
{
    int lane = threadIdx.x, hash = stride;
    MIX_4(hash), MIX_4(hash), MIX_4(hash), MIX_4(hash);
    table[stride * hash + lane] = 0;
}

void run(char *table, int stride)
{
    scatter<<<1, 32>>>(table, stride);
}
