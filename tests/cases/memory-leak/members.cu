// Classes that release their members, or all but one.
void release(void *memory);

struct Solver {
    float *x, *residual;
    Solver();
    ~Solver();
};

Solver::Solver()
{
    cudaMalloc(&x, 128);
    cudaMalloc(&residual, 128); // expect: memory-leak "the member 'residual' is never released, although 'Solver::~Solver' releases the others"
}

Solver::~Solver()
{
    cudaFree(x);
}

struct Careful {
    float *own, *through_a_helper, *in_another_method, *handed_out;
    Careful();
    ~Careful();
    void shrink();
    float *take() { return handed_out; }
};

Careful::Careful()
{
    cudaMalloc(&own, 128);
    cudaMalloc(&through_a_helper, 128);
    cudaMalloc(&in_another_method, 128);
    cudaMalloc(&handed_out, 128);
}

Careful::~Careful()
{
    cudaFree(own);
    release(through_a_helper);
}

void Careful::shrink()
{
    cudaFree(in_another_method);
}

float *take(Careful &careful)
{
    return careful.take();
}

struct CleanedUpElsewhere {
    float *a, *b;
    CleanedUpElsewhere();
    ~CleanedUpElsewhere();
};

CleanedUpElsewhere::CleanedUpElsewhere()
{
    cudaMalloc(&a, 128);
    cudaMalloc(&b, 128);
}
