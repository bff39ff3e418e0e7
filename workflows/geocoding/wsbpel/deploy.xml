<?xml version="1.0" encoding="UTF-8"?>
<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:client="urn:wsc:geocoding" xmlns:gateway="urn:wsc-gateway">
  <process name="client:geocoding">
    <active>true</active>
    <provide partnerLink="client">
      <service name="client:ProcessService" port="port"/>
    </provide>
    <invoke partnerLink="gateway">
      <service name="gateway:GatewayService" port="port"/>
      <failureHandling xmlns="http://ode.apache.org/activityRecovery">
        <faultOnFailure>true</faultOnFailure>
      </failureHandling>
    </invoke>
  </process>
</deploy>
