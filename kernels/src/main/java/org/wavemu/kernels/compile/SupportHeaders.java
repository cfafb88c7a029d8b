package org.wavemu.kernels.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The headers that stand in for ROCm's, which are kept as resources. */
final class SupportHeaders {
  static final String WORK_ITEMS = "work-items.h";
  static final String PRINTF_ALLOC = "printf-alloc.h";

  private SupportHeaders() {}

  /** The text of each header that a language may use, by name. */
  static Map<String, String> of(Language language) {
    List<String> names =
        switch (language) {
          case OPENCL -> List.of(WORK_ITEMS, PRINTF_ALLOC);
          case HIP ->
              List.of(
                  PRINTF_ALLOC,
                  "hip/device_functions.h",
                  "hip/hip_bf16.h",
                  "hip/hip_common.h",
                  "hip/hip_fp16.h",
                  "hip/hip_runtime.h",
                  "hip/hip_runtime_api.h",
                  "hip/hip_vector_types.h",
                  "hip/math_functions.h",
                  "hip/narrow_floats.h");
          case LLVM_IR, LLVM_BITCODE, ASSEMBLY -> List.of();
        };
    Map<String, String> headers = new LinkedHashMap<>();
    for (String name : names) {
      try (InputStream in = SupportHeaders.class.getResourceAsStream(name)) {
        headers.put(name, new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return headers;
  }
}
