openapi: 3.0.3
info: { title: Room bookings, version: "1" }
servers: [{ url: /api }]
paths:
  /bookings:
    get:
      summary: List the bookings
      responses: &ok { 200: { description: OK } }
    post:
      summary: Book a room
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: { room: { type: string }, team: { type: string }, seats: { type: integer } }
      responses: { 201: { description: Booked } }
  /bookings/{id}:
    parameters: &id [{ name: id, in: path, required: true, schema: { type: integer } }]
    get: { summary: Read a booking, responses: *ok }
    delete: { summary: Cancel a booking, responses: *ok }
  /bookings/{id}/move:
    parameters: *id
    post:
      summary: Move a booking to another room
      parameters:
        - { name: room, in: query, required: true, schema: { type: string, enum: [Atlas, Birch, Cedar] } }
      responses: *ok
  /bookings/{id}/seats:
    parameters: *id
    put:
      summary: Set the number of seats
      security: [{ key: [] }]
      parameters: [{ name: seats, in: query, required: true, schema: { type: integer } }]
      responses: *ok
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: x-key }
