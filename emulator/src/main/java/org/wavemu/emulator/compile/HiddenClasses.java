package org.wavemu.emulator.compile;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;

/** Makes the classes of compiled code. They are hidden, so they go away with their blocks. */
final class HiddenClasses {
  private HiddenClasses() {}

  static ClassDesc named(String simpleName) {
    return ClassDesc.of(HiddenClasses.class.getPackageName(), simpleName);
  }

  static ClassDesc describe(Class<?> type) {
    return type.describeConstable().orElseThrow();
  }

  /** The bytes of a class that implements an interface, with a constructor and these members. */
  static byte[] write(ClassDesc name, Class<?> implemented, Consumer<ClassBuilder> members) {
    return ClassFile.of()
        .build(
            name,
            builder -> {
              builder.withInterfaceSymbols(describe(implemented));
              builder.withMethodBody(
                  INIT_NAME,
                  MTD_void,
                  ClassFile.ACC_PUBLIC,
                  code -> code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_());
              members.accept(builder);
            });
  }

  static <T> T instantiate(byte[] bytes, Class<T> implemented, Object classData) {
    try {
      Class<?> type =
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(bytes, classData, true)
              .lookupClass();
      return type.asSubclass(implemented).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load compiled code", e);
    }
  }
}
