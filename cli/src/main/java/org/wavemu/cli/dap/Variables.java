package org.wavemu.cli.dap;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.Scope;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.wavemu.cli.debug.Format;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.debug.Debugger;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.emulator.step.Register;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.data.Elements;
import org.wavemu.memory.AddressSpace;

/**
 * Shows a wave's registers and the case's buffers as a tree, whose ids last until the next stop.
 */
final class Variables {
  private static final int PREVIEWED = 4;
  private static final int MOST_ELEMENTS = 1024;

  private final Debugger debugger;
  private final List<Supplier<Stream<Variable>>> branches = new ArrayList<>();

  Variables(Debugger debugger) {
    this.debugger = debugger;
  }

  void forget() {
    branches.clear();
  }

  ScopesResponse scopes(Wave wave) {
    Layout layout = wave.code().layout();
    Supplier<Stream<String>> scalars =
        () ->
            Stream.concat(
                Stream.of("pc", "exec", "vcc", "scc", "m0", "mode"),
                numbered("s", Math.min(layout.sgprs(), Register.SGPRS)));
    Supplier<Stream<String>> vectors =
        () -> Stream.concat(numbered("v", layout.vgprs()), numbered("a", layout.agprs()));
    var response = new ScopesResponse();
    response.setScopes(
        new Scope[] {
          scope(
              "Scalar registers",
              "registers",
              () -> scalars.get().map(name -> register(wave, name))),
          scope(
              "Vector registers",
              "registers",
              () -> vectors.get().map(name -> register(wave, name))),
          scope(
              "Memory",
              "locals",
              () ->
                  Stream.concat(
                      debugger.loaded().spec().buffers().keySet().stream().map(this::buffer),
                      Stream.of(lds(wave))))
        });
    return response;
  }

  VariablesResponse of(int reference) {
    if (reference < 1 || reference > branches.size()) {
      throw new InputException("those variables are from an earlier stop");
    }
    var response = new VariablesResponse();
    response.setVariables(branches.get(reference - 1).get().toArray(Variable[]::new));
    return response;
  }

  private static Stream<String> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(index -> prefix + index);
  }

  private Scope scope(String name, String hint, Supplier<Stream<Variable>> contents) {
    var scope = new Scope();
    scope.setName(name);
    scope.setPresentationHint(hint);
    scope.setVariablesReference(branch(contents));
    return scope;
  }

  private Variable register(Wave wave, String name) {
    int lanes = wave.code().layout().lanes();
    Register register = Register.named(name, lanes);
    IntFunction<String> value =
        lane -> Format.DEFAULT.show(register.bits(wave, lane), 4 * register.dwords());
    return register.perLane() ? list(name, lanes, value) : leaf(name, value.apply(0));
  }

  private Variable buffer(String name) {
    LoadedCase.Place place = debugger.loaded().place(name);
    Elements elements = place.elements();
    Variable variable =
        list(
            name,
            (int) Math.min(elements.count(), MOST_ELEMENTS),
            index -> place.type().format(elements.bits(index)));
    variable.setType(place.type() + "[" + elements.count() + "]");
    variable.setMemoryReference(Inspector.reference(place.address()));
    return variable;
  }

  private static Variable lds(Wave wave) {
    Variable variable = leaf("lds", wave.lds().size() + " bytes");
    variable.setMemoryReference(Inspector.reference(AddressSpace.LDS_APERTURE));
    return variable;
  }

  private Variable list(String name, int count, IntFunction<String> value) {
    Variable variable =
        leaf(
            name,
            IntStream.range(0, Math.min(count, PREVIEWED))
                .mapToObj(value)
                .collect(joining(", ", "{", count > PREVIEWED ? ", ...}" : "}")));
    variable.setVariablesReference(
        branch(() ->
            IntStream.range(0, count)
                .mapToObj(index -> leaf("[" + index + "]", value.apply(index)))));
    return variable;
  }

  private static Variable leaf(String name, String value) {
    var variable = new Variable();
    variable.setName(name);
    variable.setValue(value);
    return variable;
  }

  private int branch(Supplier<Stream<Variable>> contents) {
    branches.add(contents);
    return branches.size();
  }
}
