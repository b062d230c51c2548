// Stands in front of the functions of Qt through which the window hands work over, and tells ThreadSanitizer what they
// promise: work in a pool sees what was done before it was started, a queued call sees what was done before it was
// queued, and whoever has waited for a pool sees what its work did. Everything else stays unordered.

#include <QThreadPool>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>
#include <sched.h>

#include <cstdarg>

namespace {

template <typename Function>
Function* nextDefinitionOf(const char* symbol)
{
    auto* function = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
    if (function == nullptr)
        qFatal("no library defines %s", symbol);
    return function;
}

class OrderedWork : public QRunnable {
public:
    OrderedWork(QThreadPool* pool, std::function<void()> work) : m_pool(pool), m_work(std::move(work))
    {
        __tsan_release(this);
    }

    void run() override
    {
        __tsan_acquire(this);
        std::exchange(m_work, nullptr)();
        __tsan_release(m_pool);
    }

private:
    QThreadPool* m_pool;
    std::function<void()> m_work;
};

class OrderedCall : public QtPrivate::QSlotObjectBase {
public:
    explicit OrderedCall(QSlotObjectBase* call) : QSlotObjectBase(&perform), m_call(call) { __tsan_release(this); }

private:
    static void perform(int operation, QSlotObjectBase* base, QObject* receiver, void** arguments, bool*)
    {
        auto* self = static_cast<OrderedCall*>(base);
        __tsan_acquire(self);
        if (operation == Call) {
            self->m_call->call(receiver, arguments);
            __tsan_release(self); // The thread that queued it may hold the last reference.
        } else if (operation == Destroy) {
            self->m_call->destroyIfLastRef();
            delete self;
        }
    }

    QSlotObjectBase* m_call;
};

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the declarations are not ours.

void QThreadPool::start(std::function<void()> work, int priority)
{
    // A pool waits for its work when it is destroyed.
    if (receivers(SIGNAL(destroyed(QObject*))) == 0)
        connect(this, &QObject::destroyed, [this] { __tsan_acquire(this); });
    start(new OrderedWork(this, std::move(work)), priority);
}

bool QThreadPool::waitForDone(int milliseconds)
{
    static auto* const kWait = nextDefinitionOf<bool(QThreadPool*, int)>("_ZN11QThreadPool11waitForDoneEi");
    const bool isDone = kWait(this, milliseconds);
    if (isDone)
        __tsan_acquire(this);
    return isDone;
}

bool QMetaObject::invokeMethodImpl(QObject* receiver, QtPrivate::QSlotObjectBase* call, Qt::ConnectionType type,
                                   void* result)
{
    static auto* const kInvoke =
        nextDefinitionOf<bool(QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*)>(
            "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
    return kInvoke(receiver, new OrderedCall(call), type, result);
}

/// QProcess lets its child share the parent's memory until it runs its program. ThreadSanitizer takes that for a fork,
/// and would reset the parent's own records.
extern "C" Q_DECL_EXPORT int clone(int (*run)(void*), void* stack, int flags, void* argument, ...) noexcept
{
    static auto* const kClone = nextDefinitionOf<int(int (*)(void*), void*, int, void*, ...)>("clone");
    std::va_list rest;
    va_start(rest, argument);
    int* descriptor = va_arg(rest, int*);
    va_end(rest);
    return kClone(run, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, descriptor, nullptr, nullptr);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
