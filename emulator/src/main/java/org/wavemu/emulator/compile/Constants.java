package org.wavemu.emulator.compile;

import static java.lang.constant.ConstantDescs.CD_List;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;

/** The objects that a compiled class uses, each in a static final field, which the JIT trusts. */
final class Constants {
  private final ClassDesc owner;
  private final List<Object> values = new ArrayList<>();
  private final List<ClassDesc> types = new ArrayList<>();

  Constants(ClassDesc owner) {
    this.owner = owner;
  }

  ClassDesc owner() {
    return owner;
  }

  /** The class data that {@link #declare} fills the fields from. */
  List<Object> values() {
    return values;
  }

  <T> CodeBuilder push(CodeBuilder code, Class<T> type, T value) {
    if (!values.contains(value)) {
      values.add(value);
      types.add(HiddenClasses.describe(type));
    }
    int index = values.indexOf(value);
    return code.getstatic(owner, "c" + index, types.get(index));
  }

  void declare(ClassBuilder members) {
    for (int i = 0; i < types.size(); i++) {
      members.withField("c" + i, types.get(i), ClassFile.ACC_STATIC | ClassFile.ACC_FINAL);
    }
    var data =
        DynamicConstantDesc.ofNamed(
            ConstantDescs.BSM_CLASS_DATA, ConstantDescs.DEFAULT_NAME, CD_List);
    members.withMethodBody(
        ConstantDescs.CLASS_INIT_NAME,
        ConstantDescs.MTD_void,
        ClassFile.ACC_STATIC,
        code -> {
          for (int i = 0; i < types.size(); i++) {
            code.ldc(data)
                .loadConstant(i)
                .invokeinterface(CD_List, "get", MethodTypeDesc.of(CD_Object, CD_int));
            code.checkcast(types.get(i)).putstatic(owner, "c" + i, types.get(i));
          }
          code.return_();
        });
  }
}
