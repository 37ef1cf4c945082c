<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.cloudbaker</groupId>
    <artifactId>cloud-baker</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>benchmarks</artifactId>
  <description>Runs the baker beside its baselines. Started by scripts/benchmark, and not distributed.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cloudbaker</groupId>
      <artifactId>pipeline</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cloudbaker</groupId>
      <artifactId>runtime-loader</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>be.twofold</groupId>
      <artifactId>tinybcdec</artifactId>
      <version>1.0</version>
    </dependency>
  </dependencies>
</project>
