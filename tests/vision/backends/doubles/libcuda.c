/* A CUDA driver for tests, loaded by the real pycuda as libcuda.so.1.
 *
 * Device memory is host memory. It is stricter than a GPU, so that mistakes show: queued work
 * waits for cuStreamSynchronize, copies need pinned memory, and new memory is full of NaNs.
 */
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum kind { FREE, DEVICE, PINNED };
static struct { enum kind kind; char *start; size_t size; } blocks[64];

struct work { void *to; const void *from; size_t size; CUhostFn function; };
struct CUstream_st { struct work queue[64]; int length; };

static int contexts, current, streams, version = 12060;
static char failing[64], gpu_name[64] = "Test GPU";
static CUresult failure;

#define MAY_FAIL(name) if (!strcmp(failing, name)) return failure
#define NEEDS_CONTEXT if (!current) return CUDA_ERROR_INVALID_CONTEXT

/* What the tests call. */

void test_fail(const char *name, int code) {
    snprintf(failing, sizeof failing, "%s", name);
    failure = code;
}
void test_name_gpu(const char *name) { snprintf(gpu_name, sizeof gpu_name, "%s", name); }
void test_set_version(int number) { version = number; }
int test_current_contexts(void) { return current; }

int test_live_objects(void) {
    int live = contexts + streams;
    for (int i = 0; i < 64; i++) live += blocks[i].kind != FREE;
    return live;
}

static int holds(enum kind kind, const char *start, size_t size) {
    for (int i = 0; i < 64; i++)
        if (blocks[i].kind == kind && start >= blocks[i].start
            && start + size <= blocks[i].start + blocks[i].size) return 1;
    return 0;
}
int test_is_device_memory(const char *start, size_t size) { return holds(DEVICE, start, size); }

/* The device and its contexts. */

CUresult cuInit(unsigned flags) { MAY_FAIL("cuInit"); return CUDA_SUCCESS; }
CUresult cuDriverGetVersion(int *number) { *number = version; return CUDA_SUCCESS; }
CUresult cuDeviceGet(CUdevice *device, int ordinal) { *device = ordinal; return CUDA_SUCCESS; }

CUresult cuGetErrorString(CUresult code, const char **text) {
    *text = code == CUDA_ERROR_NO_DEVICE ? "no device"
          : code == CUDA_ERROR_OUT_OF_MEMORY ? "out of memory" : "test driver error";
    return CUDA_SUCCESS;
}
CUresult cuDeviceGetName(char *name, int size, CUdevice device) {
    snprintf(name, size, "%s", gpu_name);
    return CUDA_SUCCESS;
}
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device) {
    *major = 8, *minor = 7;
    return CUDA_SUCCESS;
}
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    *value = 8;
    return attribute == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT ? CUDA_SUCCESS
                                                                 : CUDA_ERROR_NOT_SUPPORTED;
}
#if CUDA_VERSION >= 13000
CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *more, unsigned flags, CUdevice device) {
#else
CUresult cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device) {
#endif
    MAY_FAIL("cuCtxCreate");
    *context = (CUcontext)&contexts;
    contexts++, current++;
    return CUDA_SUCCESS;
}
CUresult cuCtxPushCurrent(CUcontext context) { current++; return CUDA_SUCCESS; }
CUresult cuCtxDetach(CUcontext context) { NEEDS_CONTEXT; contexts--, current--; return CUDA_SUCCESS; }

CUresult cuCtxPopCurrent(CUcontext *context) {
    /* CUDA may report an earlier kernel's fault from any later call. */
    if (failure == CUDA_ERROR_LAUNCH_FAILED) return failure;
    NEEDS_CONTEXT;
    current--;
    return CUDA_SUCCESS;
}

/* Memory. */

static CUresult allocate(enum kind kind, void **start, size_t size) {
    NEEDS_CONTEXT;
    for (int i = 0; i < 64; i++)
        if (blocks[i].kind == FREE) {
            blocks[i].kind = kind, blocks[i].size = size;
            *start = blocks[i].start = memset(malloc(size), 0xff, size);
            return CUDA_SUCCESS;
        }
    return CUDA_ERROR_OUT_OF_MEMORY;
}
static CUresult release(enum kind kind, void *start) {
    NEEDS_CONTEXT;
    for (int i = 0; i < 64; i++)
        if (blocks[i].kind == kind && blocks[i].start == start) {
            blocks[i].kind = FREE;
            free(start);
            return CUDA_SUCCESS;
        }
    return CUDA_ERROR_INVALID_VALUE;
}
CUresult cuMemAlloc(CUdeviceptr *start, size_t size) {
    MAY_FAIL("cuMemAlloc");
    return allocate(DEVICE, (void **)start, size);
}
CUresult cuMemHostAlloc(void **start, size_t size, unsigned flags) {
    MAY_FAIL("cuMemHostAlloc");
    return allocate(PINNED, start, size);
}
CUresult cuMemFree(CUdeviceptr start) { return release(DEVICE, (void *)start); }
CUresult cuMemFreeHost(void *start) { return release(PINNED, start); }

/* Streams. There is no default stream. */

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
    MAY_FAIL("cuStreamCreate");
    NEEDS_CONTEXT;
    *stream = calloc(1, sizeof **stream);
    streams++;
    return CUDA_SUCCESS;
}
CUresult cuStreamDestroy(CUstream stream) {
    if (stream->length) return CUDA_ERROR_NOT_READY;
    free(stream);
    streams--;
    return CUDA_SUCCESS;
}
static CUresult enqueue(CUstream stream, struct work work) {
    NEEDS_CONTEXT;
    if (!stream || stream->length == 64) return CUDA_ERROR_INVALID_HANDLE;
    stream->queue[stream->length++] = work;
    return CUDA_SUCCESS;
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size, CUstream stream) {
    if (!holds(DEVICE, (char *)to, size) || !holds(PINNED, from, size))
        return CUDA_ERROR_INVALID_VALUE;
    return enqueue(stream, (struct work){(void *)to, from, size});
}
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream) {
    if (!holds(PINNED, to, size) || !holds(DEVICE, (char *)from, size))
        return CUDA_ERROR_INVALID_VALUE;
    return enqueue(stream, (struct work){to, (void *)from, size});
}
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
    return enqueue(stream, (struct work){.to = data, .function = function});
}
CUresult cuStreamSynchronize(CUstream stream) {
    int length = stream->length;
    stream->length = 0;
    MAY_FAIL("cuStreamSynchronize");
    for (struct work *work = stream->queue; work < stream->queue + length; work++)
        if (work->function) work->function(work->to);
        else memcpy(work->to, work->from, work->size);
    return CUDA_SUCCESS;
}
