// For fragment shaders of small triangles with several samples a pixel. Include it first, and say
// SKIP_UNCOVERED in main().
//
// llvmpipe shades all 16 pixels of any block that such a triangle touches. If it has to test depth
// after the shader, as it must when that writes a stencil value, it first skips each half of the
// block that is not covered. The stencil test is off, so pictures are the same.
#if defined(LLVMPIPE) && defined(GL_ARB_shader_stencil_export) && !defined(FAST)
#extension GL_ARB_shader_stencil_export : require
#define SKIP_UNCOVERED gl_FragStencilRefARB = 0
#else
#define SKIP_UNCOVERED
#endif
