#include <cstdio>

struct Header {
    int columns;
};

__global__ void clear(float *row, int columns)
{
    for (int i = 0; i < columns; i++)
        row[i] = 0;
}

// The size is called by its own name, not by that of a variable that it was copied to.
void run(float *row, Header *headers, int which, int limit)
{
    if (limit > headers[which].columns)
        limit = headers[which].columns;
    printf("%d\n", limit);
    clear<<<1, 1>>>(row, headers[which].columns); // expect: kernel-single-thread "'columns'"
}
