/** What any text holds that has a connector, or a part of one. */
export const MARK =
  /(MySql|MariaDb)(Connector|CdcSource)|connector[._]class|KafkaConnector|(table|column)[._](in|ex)clude[._]list/i;
