<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.wavemu</groupId>
    <artifactId>wavemu</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>wavemu-kernels</artifactId>
  <description>Code objects, the compiler driver and case files.</description>

  <dependencies>
    <dependency>
      <groupId>org.wavemu</groupId>
      <artifactId>wavemu-decoder</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.fornwall</groupId>
      <artifactId>jelf</artifactId>
      <version>0.12.0</version>
    </dependency>
    <dependency>
      <groupId>org.msgpack</groupId>
      <artifactId>msgpack-core</artifactId>
      <version>0.9.12</version>
    </dependency>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
      <version>2.2.0</version>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor-v3</artifactId>
      <version>3.17</version>
    </dependency>
  </dependencies>
</project>
