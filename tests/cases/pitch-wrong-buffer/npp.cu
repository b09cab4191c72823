// partly analysed: NPP's header is left out, since not every toolkit has it.
void images(const float *host, int w, int h)
{
    int step, grey_step;
    float *colour = (float *)nppiMalloc_32f_C3(w, h, &step);
    float *grey = (float *)nppiMalloc_32f_C1(w, h, &grey_step);
    cudaMemcpy2D(colour, step, host, 12 * w, 12 * w, h, cudaMemcpyHostToDevice);
    cudaMemcpy2D(grey, step, host, 4 * w, 4 * w, h, cudaMemcpyHostToDevice); // expect: pitch-wrong-buffer "rows of 12 * w bytes"
}
