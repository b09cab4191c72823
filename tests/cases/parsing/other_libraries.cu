// Libraries whose headers are missing. What their stand-ins do not spell out is declared when used.
#include <GL/freeglut.h>
#include <cuda_gl_interop.h>
#include <helper_math.h>
#include <mex.h>
#include <mpi.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/opencv.hpp>

using namespace cv;

__global__ void shade(float3 *colours, int count)
{
    for (int i = 0; i < count; i++) // expect: kernel-serial-loop
        colours[i] = normalize(colours[i] * 2.0f + make_float3(1)); // expect: sync-global-race
}

__global__ void invert(uchar *pixels)
{
    pixels[blockIdx.x * blockDim.x + threadIdx.x] ^= 255;
}

void draw();

void show(float3 *colours, int count, int key)
{
    shade<<<64, 256>>>(colours, count);
    switch (key) {
    case GLUT_KEY_LEFT:
    case GLUT_KEY_RIGHT:
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glutDisplayFunc(draw);
    }
}

void process(uchar *pixels)
{
    Mat image = imread("in.png", IMREAD_GRAYSCALE);
    cv::Mat small(image.rows / 2, image.cols / 2, CV_8UC1);
    cv::pyrDown(image, small);
    small.convertTo(small, CV_32F);
    cudaMemcpy(pixels, image.ptr<uchar>(), image.total(), cudaMemcpyHostToDevice);
    double start = MPI_Wtime();
    invert<<<64, 256>>>(pixels);
    MPI_Comm grid;
    MPI_Cart_create(MPI_COMM_WORLD, 1, &image.rows, &image.cols, 0, &grid);
    std::cout << small.size() << MPI_Wtime() - start; // expect: timer-misses-work
}

void mexFunction(int, mxArray *results[], int count, const mxArray *arguments[])
{
    if (count != 1 || !mxIsUint8(arguments[0]))
        mexErrMsgTxt("one image is needed");
    process((uchar *)mxGetData(arguments[0]));
    results[0] = mxCreateLogicalScalar(true);
}
