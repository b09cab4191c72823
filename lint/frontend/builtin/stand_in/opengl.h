// Stands in for: GL/gl.h GL/glu.h GL/glext.h GL/glut.h GL/freeglut*.h GL/glew.h GL/glfw.h GLFW/glfw3.h glad/gl*.h
// Stands in for: GLUT/glut.h OpenGL/gl.h glut.h glew.h
// Also has: gl[A-Z]* glu[A-Z]* glut[A-Z]* glew[A-Z]* glfw[A-Z]* glad[A-Z]* GL_* GLU_* GLUT_* GLEW_* GLFW* GLAD* GLU[a-z]* GLsync
#pragma once

#include <stddef.h>

#define GLAPI extern
#define GLAPIENTRY
#define APIENTRY
typedef unsigned GLenum, GLbitfield, GLuint;
typedef int GLint, GLsizei;
typedef unsigned char GLboolean, GLubyte;
typedef signed char GLbyte;
typedef short GLshort;
typedef unsigned short GLushort;
typedef float GLfloat, GLclampf;
typedef double GLdouble, GLclampd;
typedef char GLchar;
typedef ptrdiff_t GLintptr, GLsizeiptr;
typedef void GLvoid;
