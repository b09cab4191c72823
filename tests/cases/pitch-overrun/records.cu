// The size of a record as a pitch, to pick one field from each.
void one_component(cudaArray_t array, float *vectors, int nx, int ny, int nz)
{
    cudaMemcpy3DParms job = {};
    job.srcPtr = make_cudaPitchedPtr(vectors, 3 * sizeof(float), 1, nx * ny); // expect: pitch-overrun "less than the nx elements"
    job.dstArray = array;
    job.extent = make_cudaExtent(nx, ny, nz);
    job.kind = cudaMemcpyDeviceToDevice;
    cudaMemcpy3D(&job);
}

void rows_of_a_fixed_capacity(cudaArray_t array, float *rows, int nx, int ny, int nz)
{
    cudaMemcpy3DParms job = {};
    job.srcPtr = make_cudaPitchedPtr(rows, 4096, nx, ny);
    job.dstArray = array;
    job.extent = make_cudaExtent(nx, ny, nz);
    job.kind = cudaMemcpyDeviceToDevice;
    cudaMemcpy3D(&job);
}
