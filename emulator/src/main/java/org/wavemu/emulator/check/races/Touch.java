package org.wavemu.emulator.check.races;

/** What an access does to memory. A race always has a plain store on one side. */
enum Touch {
  LOAD("read"),
  ATOMIC_LOAD("atomic read"),
  ATOMIC_WRITE("atomic write"),
  STORE("write");

  private final String noun;

  Touch(String noun) {
    this.noun = noun;
  }

  String noun() {
    return noun;
  }
}
