// Stands in for: opencv2/*.hpp opencv2/*.h opencv/*.h
// Also has: cv::* CV_* cv[A-Z]* Cv[A-Z]* IplImage IPL_* COLOR_* IMREAD_* IMWRITE_* WINDOW_* INTER_* BORDER_* THRESH_* NORM_*
// Also has: CAP_* FONT_* MORPH_* LINE_AA
// The images and clocks of OpenCV. What programs name after `using namespace cv` has to be spelled out.
#pragma once

#include <prelude/unknown.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <string>
#include <vector>

typedef unsigned char uchar;
typedef signed char schar;
typedef unsigned short ushort;
typedef long int64;
typedef unsigned long uint64;
#define CV_PI 3.141592653589793
#define CV_Assert(condition) ((condition) ? (void)0 : abort())
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif

namespace cv {
int64 getTickCount(), getCPUTickCount();
double getTickFrequency();

class TickMeter {
public:
    TickMeter();
    void start(), stop(), reset();
    int64 getTimeTicks() const, getCounter() const;
    double getTimeMicro() const, getTimeMilli() const, getTimeSec() const;
    double getAvgTimeMilli() const, getAvgTimeSec() const, getFPS() const;
};

typedef std::string String;
template <class T> using Ptr = __cudalint_unknown;
template <class T, class From> __host__ __device__ T saturate_cast(From);

template <class T, int Count> struct Vec {
    template <class... A> Vec(A...);
    T &operator[](int) const;
    T val[Count];
};
typedef Vec<uchar, 3> Vec3b;
typedef Vec<uchar, 4> Vec4b;
typedef Vec<float, 2> Vec2f;
typedef Vec<float, 3> Vec3f;
typedef Vec<float, 4> Vec4f;
typedef Vec<int, 4> Vec4i;

#define __CUDALINT_SHAPE(name, ...) struct name : __cudalint_unknown { __CUDALINT_FROM_ANYTHING(name) __VA_ARGS__ };
__CUDALINT_SHAPE(Size, int width, height;) __CUDALINT_SHAPE(Rect, int x, y, width, height;)
__CUDALINT_SHAPE(Point, int x, y;) __CUDALINT_SHAPE(Point2f, float x, y;)
__CUDALINT_OPEN_CLASS(Scalar) __CUDALINT_OPEN_CLASS(Range) __CUDALINT_OPEN_CLASS(VideoCapture) __CUDALINT_OPEN_CLASS(VideoWriter)
__CUDALINT_OPEN_CLASS(CommandLineParser) __CUDALINT_OPEN_CLASS(Exception) __CUDALINT_OPEN_CLASS(RNG)
__CUDALINT_OPEN_CLASS(FileStorage) __CUDALINT_OPEN_CLASS(KeyPoint) __CUDALINT_OPEN_CLASS(DMatch)

#define __CUDALINT_IMAGE_MEMBERS                                              \
    int rows, cols, channels() const, type() const, depth() const;            \
    uchar *data, *ptr(int = 0) const;                                         \
    size_t step, total() const, elemSize() const, step1() const;              \
    bool empty() const, isContinuous() const;                                 \
    Size size() const;                                                        \
    template <class T> T *ptr(int = 0, int = 0) const;
__CUDALINT_SHAPE(Mat, __CUDALINT_IMAGE_MEMBERS template <class T, class... Where> T &at(Where...) const; Mat clone() const;
    template <class... A> static Mat zeros(const A &...); template <class... A> static Mat ones(const A &...);)
template <class T> using Mat_ = Mat;
typedef Mat UMat, Mat1b, Mat3b, Mat1f, Mat3f, &OutputArray, &InputOutputArray;
typedef const Mat &InputArray;

#define __CUDALINT_ROUTINE(name) template <class... A> Mat name(A &&...);
#define __CUDALINT_ROUTINES(a, b, c, d) __CUDALINT_ROUTINE(a) __CUDALINT_ROUTINE(b) __CUDALINT_ROUTINE(c) __CUDALINT_ROUTINE(d)
__CUDALINT_ROUTINES(imread, imwrite, imshow, waitKey) __CUDALINT_ROUTINES(namedWindow, destroyAllWindows, destroyWindow, resizeWindow)
__CUDALINT_ROUTINES(cvtColor, resize, split, merge) __CUDALINT_ROUTINES(flip, normalize, threshold, minMaxLoc)
__CUDALINT_ROUTINES(GaussianBlur, medianBlur, bilateralFilter, filter2D) __CUDALINT_ROUTINES(Sobel, Canny, Laplacian, equalizeHist)
__CUDALINT_ROUTINES(absdiff, addWeighted, convertScaleAbs, countNonZero) __CUDALINT_ROUTINES(putText, rectangle, circle, line)
__CUDALINT_ROUTINES(warpAffine, copyMakeBorder, applyColorMap, moveWindow)

namespace cuda {
template <class T> struct PtrStepSz {
    template <class Image> __host__ __device__ PtrStepSz(const Image &);
    __host__ __device__ T &operator()(int, int) const, *ptr(int = 0) const;
    T *data;
    size_t step;
    int rows, cols;
};
template <class T> using PtrStep = PtrStepSz<T>;
typedef PtrStepSz<uchar> PtrStepSzb, PtrStepb;
typedef PtrStepSz<float> PtrStepSzf, PtrStepf;
__CUDALINT_SHAPE(GpuMat, __CUDALINT_IMAGE_MEMBERS template <class... A> void upload(A &&...);
    template <class... A> void download(A &&...) const;)
__CUDALINT_SHAPE(Stream, void waitForCompletion();)
}
}
