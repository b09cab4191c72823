// A statement that does not parse costs what is known of the variables that it names, and of no others.
// partly analysed
#define RAISE_IF_FAILED() raise_error(<< "failed");
#define CLEAN_UP() pool_release(<< by_a_macro);

void not_named()
{
    float *d;
    cudaMalloc(&d, 128); // expect: memory-leak
    RAISE_IF_FAILED();
}

void named()
{
    float *directly, *by_a_macro, *by_a_pointer, **address = &by_a_pointer;
    cudaMalloc(&directly, 128);
    cudaMalloc(&by_a_macro, 128);
    cudaMalloc(&by_a_pointer, 128);
    pool_release(<< directly);
    CLEAN_UP();
    pool_release(<< *address);
}

void by_a_lambda()
{
    float *d;
    auto release = [&] { cudaFree(d); };
    cudaMalloc(&d, 128);
    at_exit(<< release);
}
