<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <property name="tabWidth" value="2"/>
  <module name="FileTabCharacter"><property name="eachLine" value="true"/></module>
  <module name="LineLength"><property name="max" value="60"/></module>
  <module name="TreeWalker">
    <module name="LeftCurly"><property name="option" value="nl"/></module>
    <module name="RightCurly"><property name="option" value="alone"/><property name="id" value="alone"/></module>
    <module name="NeedBraces"/>
    <module name="OperatorWrap"><property name="option" value="eol"/></module>
    <module name="SeparatorWrap"><property name="option" value="nl"/><property name="tokens" value="DOT"/></module>
    <module name="ParenPad"><property name="option" value="space"/></module>
    <module name="EmptyForIteratorPad"><property name="option" value="space"/></module>
    <module name="EmptyLineSeparator"><property name="allowMultipleEmptyLines" value="false"/></module>
    <module name="ImportOrder">
      <property name="groups" value="/^javax?\./,*"/>
      <property name="option" value="top"/>
      <property name="separated" value="true"/>
      <property name="sortStaticImportsAlphabetically" value="true"/>
    </module>
  </module>
</module>
