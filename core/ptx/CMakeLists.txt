warplens_library(ptx PCH engine
    SOURCES Alignment.cpp Atomics.cpp Builder.cpp DataFlow.cpp Dominators.cpp Emission.cpp Forms.cpp Frame.cpp Inlining.cpp Iteration.cpp Lowering.cpp
        MergeLoads.cpp MergeStores.cpp Merging.cpp Mnemonic.cpp Module.cpp Names.cpp Ordering.cpp Origins.cpp Parser.cpp
        RefineForms.cpp Scalars.cpp Scanner.cpp SideExits.cpp Sites.cpp Sums.cpp Symbols.cpp Terms.cpp TranslateBits.cpp TranslateChoice.cpp
        TranslateConversion.cpp TranslateFloat.cpp TranslateInteger.cpp TranslateMatrix.cpp TranslateMemory.cpp
        TranslateNotModelled.cpp TranslateWarp.cpp Translation.cpp Unrolling.cpp
    LINK warplens_program warplens_source)
