<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="TreeWalker">
    <module name="WhitespaceAround">
      <message key="ws.notPreceded" value="WhitespaceAround: ''{0}'' is not preceded with whitespace."/>
    </module>
    <module name="GenericWhitespace">
      <message key="ws.illegalFollow" value="GenericWhitespace ''{0}'' should followed by whitespace."/>
    </module>
    <module name="ParenPad"><message key="ws.followed" value="See the style guide."/></module>
    <module name="MemberName"><property name="format" value="^(?![a-z]$)(?![a-z][A-Z])[a-z][a-zA-Z0-9]*$"/></module>
  </module>
</module>
