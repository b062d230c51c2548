# The search and the trace visit every lane of every request, so they are optimised like the engine.
warplens_library(layouts PCH engine
    SOURCES Families.cpp Layout.cpp Search.cpp Trace.cpp Workload.cpp XorSolver.cpp
    LINK warplens_analysis)

warplens_library(fixes
    SOURCES
        Advice.cpp BufferAdvice.cpp BufferSample.cpp Code.cpp Examination.cpp Fixes.cpp Formula.cpp LaunchAdvice.cpp
        LayoutText.cpp LostWrites.cpp Obstacles.cpp Patch.cpp PointerExpression.cpp PointerRewrites.cpp
        Prover.cpp Resizing.cpp Review.cpp Revision.cpp Rewrite.cpp RewriteSubject.cpp Uses.cpp
    LINK warplens_layouts TBB::tbb)
