// Start-up cost of a small program that prints objects.
const order = { id: 7, items: ['tea', 'scone'], paid: false };
console.log('placed', order);
setTimeout(() => console.log('paid', { ...order, paid: true }), 5);
Promise.resolve(order.items).then((items) => console.log(items));
