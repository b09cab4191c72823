// Rows that today's GPUs pad, and rows that they do not.
void fills()
{
    float *narrow, *aligned;
    size_t narrow_pitch, aligned_pitch;
    cudaMallocPitch(&narrow, &narrow_pitch, 100 * sizeof(float), 8);
    cudaMallocPitch(&aligned, &aligned_pitch, 128 * sizeof(float), 8);
    cudaMemset2D(narrow, narrow_pitch, 0, 100 * sizeof(float), 8);
    cudaMemset2D(aligned, aligned_pitch, 0, 128 * sizeof(float), 8);
    cudaMemset(narrow, 0, 8 * 100 * sizeof(float)); // expect: pitch-ignored "error: "
    cudaMemset(aligned, 0, 8 * 128 * sizeof(float)); // pedantic: pitch-ignored
}
