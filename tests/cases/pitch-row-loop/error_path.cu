// A logger on the error path has no use for the rows.
void log_failure(const char *what, const char *why);

static bool worked(cudaError_t status)
{
    if (status != cudaSuccess)
        log_failure("copy", cudaGetErrorString(status));
    return status == cudaSuccess;
}

bool widen(float *wide, const float *narrow, int rows, int samples, int slot)
{
    for (int row = 0; row < rows; row++)
        if (!worked(cudaMemcpy(wide + row * slot, narrow + row * samples, samples * sizeof(float), cudaMemcpyDeviceToDevice))) // expect: pitch-row-loop
            return false;
    return true;
}
