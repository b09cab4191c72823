static cudaMemcpy3DParms job_for(float *from, cudaExtent extent, cudaMemcpyKind kind, unsigned flags = 0)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMemcpy3DParms job = {};
    cudaMalloc3DArray(&job.dstArray, &format, extent, flags);
    job.srcPtr = make_cudaPitchedPtr(from, extent.width * sizeof(float), extent.width, extent.height);
    job.extent = extent;
    job.kind = kind;
    return job;
}

void copies(float *from, int n)
{
    cudaMemcpy3DParms large = job_for(from, make_cudaExtent(256, 256, 256), cudaMemcpyDeviceToDevice);
    cudaMemcpy3D(&large); // expect: pitch-3d-array-copy "64 MiB"
    cudaMemcpy3DParms small = job_for(from, make_cudaExtent(32, 32, 32), cudaMemcpyDeviceToDevice);
    cudaMemcpy3D(&small);
    cudaMemcpy3DParms unknown = job_for(from, make_cudaExtent(n, n, n), cudaMemcpyDeviceToDevice);
    cudaMemcpy3D(&unknown);
    cudaMemcpy3DParms upload = job_for(from, make_cudaExtent(256, 256, 256), cudaMemcpyHostToDevice);
    cudaMemcpy3D(&upload);
    cudaMemcpy3DParms layers = job_for(from, make_cudaExtent(256, 256, 256), cudaMemcpyDeviceToDevice, cudaArrayLayered);
    cudaMemcpy3D(&layers);
}
