<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.wavemu</groupId>
    <artifactId>wavemu</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>wavemu-emulator</artifactId>
  <description>Waves, meanings, the execution tiers, dispatch and checks.</description>

  <dependencies>
    <dependency>
      <groupId>org.wavemu</groupId>
      <artifactId>wavemu-decoder</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.wavemu</groupId>
      <artifactId>wavemu-memory</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.wavemu</groupId>
      <artifactId>wavemu-kernels</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
      <version>8.5.18</version>
    </dependency>
    <dependency>
      <groupId>org.wavemu</groupId>
      <artifactId>wavemu-decoder</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.15.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
