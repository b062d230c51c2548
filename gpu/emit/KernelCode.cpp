#include "gpu/emit/KernelCode.h"

#include "gpu/emit/Body.h"
#include "gpu/emit/DataCode.h"

#include <fmt/format.h>

namespace warplens::matching {
namespace {

constexpr std::string_view kKernel = R"(namespace matching {{

{helpers}{memory}
{constants}// `unknown` is 0. It stands for each value that the text leaves open and no address depends on.
__global__ void __launch_bounds__({threads}) {name}({parameters}int unknown)
{{
{arrays}    Memory memory(unknown);
{body}}}

}} // namespace matching
)";

constexpr std::string_view kSharedFill =
    R"(    // A `data` setting says what {0} holds. Filling it makes requests that the text does not have.
    if (threadIdx.x == 0 && threadIdx.y == 0 && threadIdx.z == 0)
        memcpy({0}, {1}, {2});
    __syncthreads();
)";

class KernelWriter {
public:
    KernelWriter(const Kernel& kernel, const Analysis& analysis) : m_kernel(kernel), m_analysis(analysis) {}

    KernelCode run()
    {
        const Program& program = m_kernel.program;
        const std::string name = m_names.claim(program.name.empty() ? "sketch" : program.name);
        std::vector<Array> arrays;
        for (int buffer = 0; buffer < std::ssize(program.buffers); ++buffer) {
            arrays.push_back(Array::of(program.buffers[buffer], m_names.claim(program.buffers[buffer].name)));
            declare(buffer, arrays.back());
        }
        m_code.plan.arguments.push_back({"unknown", sizeof(int)});
        m_code.argumentTypes.emplace_back("int");
        m_code.plan.dynamicSharedBytes = m_analysis.sharedBytes;
        if (!m_shared.empty())
            m_shared.insert(0, "    extern __shared__ __align__(128) char sharedMemory[];\n");

        Accessors accessors;
        const std::string body = writeBody(m_kernel, m_analysis, arrays, m_names, accessors);
        const std::string memory = accessors.definition();
        m_code.name = "matching::" + name;
        m_code.text = fmt::format(
            kKernel, fmt::arg("helpers", helpersFor(memory + m_constants + m_parameters + m_shared + m_locals + body)),
            fmt::arg("memory", memory), fmt::arg("constants", m_constants + (m_constants.empty() ? "" : "\n")),
            fmt::arg("threads", m_kernel.launch.threads()), fmt::arg("name", name),
            fmt::arg("parameters", m_parameters), fmt::arg("arrays", m_shared + m_locals), fmt::arg("body", body));
        return std::move(m_code);
    }

private:
    void declare(int number, const Array& array)
    {
        const Buffer& buffer = m_kernel.program.buffers[number];
        LaunchPlan::Allocation allocation = allocationFor(m_kernel, m_analysis, number, array.name);
        switch (buffer.space) {
        case Space::Global: addPointerArgument(array, std::move(allocation)); break;
        case Space::Local: declareLocal(buffer, array); break;
        case Space::Shared: declareShared(buffer, array, std::move(allocation)); break;
        case Space::Constant:
            m_constants += fmt::format("__constant__ __align__(16) {};\n",
                                       array.declaration(buffer.bytes.value_or(allocation.bytes)));
            allocation.symbol = fmt::format("_ZN8matching{}{}E", array.name.size(), array.name);
            if (allocation.contents != nullptr)
                m_code.plan.allocations.push_back(std::move(allocation));
            break;
        }
    }

    void addPointerArgument(const Array& array, LaunchPlan::Allocation allocation)
    {
        m_parameters += array.pointer(array.name) + ", ";
        m_code.argumentTypes.push_back(array.pointer({}));
        m_code.plan.arguments.push_back(
            {.name = array.name, .fields = {{.allocation = static_cast<int>(m_code.plan.allocations.size())}}});
        m_code.plan.allocations.push_back(std::move(allocation));
    }

    /// The arrays are carved from one block of memory, so that they lie exactly where they were analysed.
    void declareShared(const Buffer& buffer, const Array& array, LaunchPlan::Allocation allocation)
    {
        m_shared +=
            fmt::format("    auto* const {} = ({})(sharedMemory + {});", array.name, array.pointer({}), buffer.offset);
        m_shared += buffer.bytes ? fmt::format(" // {}\n", array.declaration(*buffer.bytes)) : "\n";
        if (allocation.contents == nullptr)
            return;
        allocation.name = m_names.claim(array.name + "Start");
        m_shared += fmt::format(kSharedFill, array.name, allocation.name, allocation.bytes);
        const Array source{.name = allocation.name, .elementType = "char"};
        addPointerArgument(source, std::move(allocation));
    }

    void declareLocal(const Buffer& buffer, const Array& array)
    {
        const std::int64_t bytes = buffer.bytes.value_or(buffer.elementBytes);
        if (!buffer.contents) {
            m_locals += fmt::format("    __align__(16) {} = {{}};\n", array.declaration(bytes));
            return;
        }
        const Type type = buffer.contents->type;
        const std::string values = elementList(*buffer.contents, bytes / sizeOf(type), "        ");
        if (array.scalar == type) {
            m_locals += fmt::format("    __align__(16) {} = {{\n{}    }};\n", array.declaration(bytes), values);
            return;
        }
        const std::string storage = m_names.claim(array.name + "Data");
        m_locals += fmt::format("    __align__(16) {} {}[] = {{\n{}    }};\n    auto* const {} = ({}){};\n",
                                typeName(type), storage, values, array.name, array.pointer({}), storage);
    }

    const Kernel& m_kernel;
    const Analysis& m_analysis;
    Names m_names;
    KernelCode m_code;
    std::string m_parameters;
    std::string m_constants;
    std::string m_shared;
    std::string m_locals;
};

} // namespace

Expected<KernelCode> writeKernel(const Kernel& kernel, const Analysis& analysis)
{
    if (kernel.launch.gpu->isAmd())
        return failure({}, fmt::format("the matching kernel is CUDA, which {} does not run; choose an NVIDIA GPU",
                                       kernel.launch.gpu->id));
    return catchRefusal([&] { return KernelWriter(kernel, analysis).run(); });
}

} // namespace warplens::matching
