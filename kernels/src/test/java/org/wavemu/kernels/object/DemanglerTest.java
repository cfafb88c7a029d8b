package org.wavemu.kernels.object;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.testing.Llvm;

class DemanglerTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "saxpy",
        "_Z5saxpyfPKfPfi",
        "_Z4nonev",
        "_ZL5table",
        "_ZN4blas5scaleIfLi64EEEvPT_S1_",
        "_ZN12_GLOBAL__N_14copyILb1ELj3ELin2EEEvPDv4_fPKS1_",
        "_Z3mixPDF16_St7complexIdEPS1_RK3BoxIS_Lm4EE",
        "_ZN1a1bIL4Kind2ENS_1cIJifEEEEEvT0_NS_1dE"
      })
  void agreesWithLlvm(String symbol) {
    assertThat(Demangler.demangle(symbol).signature())
        .isEqualTo(Llvm.run("llvm-cxxfilt", symbol).strip());
  }

  @Test
  void findsTheNameOfAKernelThatTakesALambda() {
    String symbol = "_ZN3lib4eachIZ4mainEUliE_EEvT_";

    assertThat(Demangler.demangle(symbol))
        .isEqualTo(new DemangledName("lib::each", symbol, symbol));
  }
}
