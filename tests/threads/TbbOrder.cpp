// Takes the place of the few functions of oneTBB's library through which its algorithms hand tasks over, and tells
// ThreadSanitizer what they promise: a task sees what was done before it was spawned, and whoever waited sees what the
// tasks did. Two tasks stay unordered, so a race between them is still reported.

#include <oneapi/tbb/detail/_small_object_pool.h>
#include <oneapi/tbb/detail/_task.h>
#include <sanitizer/tsan_interface.h>

#include <new>

namespace tbb::detail {
namespace {

constexpr std::align_val_t kAlignment{128};

class OrderedTask final : public d1::task {
public:
    explicit OrderedTask(d1::task& work) : m_work(work) { __tsan_release(this); }

    d1::task* execute(d1::execution_data& data) override { return finish(&d1::task::execute, data); }
    d1::task* cancel(d1::execution_data& data) override { return finish(&d1::task::cancel, data); }

private:
    d1::task* finish(d1::task* (d1::task::*step)(d1::execution_data&), d1::execution_data& data)
    {
        __tsan_acquire(this);
        d1::task* next = (m_work.*step)(data); // If it throws, `cancel` follows.
        delete this;
        return next;
    }

    d1::task& m_work;
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): they are oneTBB's.

void r1::spawn(d1::task& task, d1::task_group_context& context)
{
    r1::spawn(*new OrderedTask(task), context, d1::no_slot);
}

void r1::execute_and_wait(d1::task& task, d1::task_group_context& context, d1::wait_context& pending,
                          d1::task_group_context& waitContext)
{
    r1::spawn(task, context);
    r1::wait(pending, waitContext);
    // Tasks release this count in oneTBB's headers, which ThreadSanitizer does see. It follows one word of traits.
    __tsan_acquire(reinterpret_cast<std::uint64_t*>(&pending) + 1);
}

// Its pools would pass a task's memory on to another thread unseen.

void* r1::allocate(d1::small_object_pool*&, std::size_t bytes)
{
    return operator new(bytes, kAlignment);
}

void* r1::allocate(d1::small_object_pool*& pool, std::size_t bytes, const d1::execution_data&)
{
    return allocate(pool, bytes);
}

void r1::deallocate(d1::small_object_pool&, void* object, std::size_t)
{
    operator delete(object, kAlignment);
}

void r1::deallocate(d1::small_object_pool& pool, void* object, std::size_t bytes, const d1::execution_data&)
{
    deallocate(pool, object, bytes);
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

} // namespace tbb::detail
