<?xml version="1.0" encoding="UTF-8"?>
<BPELSuitcase>
  <BPELProcess id="manufacturer" src="process.bpel">
    <partnerLinkBindings>
      <partnerLinkBinding name="client">
        <property name="wsdlLocation">process.wsdl</property>
      </partnerLinkBinding>
      <partnerLinkBinding name="gateway">
        <property name="wsdlLocation">gateway.wsdl</property>
      </partnerLinkBinding>
    </partnerLinkBindings>
  </BPELProcess>
</BPELSuitcase>
